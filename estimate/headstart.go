package estimate

import (
	"context"

	"gonum.org/v1/gonum/floats"
)

// A large log is first fitted on every nth student, with about so many responses to a task, if that makes n at least leastStride.
const sampledResponses, leastStride, mostStride = 400, 4, 16

// Fewer responses to a student hardly tell the spread, which would then stay wherever the sample's luck had left it.
const leastPerStudent = 2

// takeHeadStart begins where the fit of a sample ends. Most of a fit's passes go into finding the few directions in which the
// difficulties move together, and a sample shows those as well.
func (f *fit) takeHeadStart(ctx context.Context) error {
	stride := min(len(f.records.Responses)/(sampledResponses*max(len(f.attempted), 1)), mostStride)
	if stride < leastStride || len(f.records.Responses) < leastPerStudent*f.log.students {
		return nil
	}
	taken := everyNth(f.records, stride)
	sample := newFit(&Responses{students: len(taken.From), tasks: f.log.tasks, records: taken}, AllAttempts)
	if err := sample.solve(ctx, fullTolerance); err != nil || sample.sets != f.sets {
		return err
	}
	f.spread, f.warm, f.passes = sample.spread, true, (sample.passes+stride/2)/stride
	for _, task := range sample.attempted {
		f.difficulty[task] = sample.difficulty[task]
	}
	// What the steps showed of the curvature carries over, to the tasks that the sample has.
	widen := func(sampled []float64, factor float64) []float64 {
		whole, next := make([]float64, len(f.attempted)), 0
		for i, task := range f.attempted {
			if sample.responses[task] > 0 {
				whole[i], next = sampled[next], next+1
			}
		}
		whole = append(whole, sampled[next:]...)
		floats.Scale(factor, whole)
		return whole
	}
	for _, s := range sample.search.history {
		f.search.history = append(f.search.history, secant{widen(s.step, 1), widen(s.decrease, float64(stride)), s.curvature * float64(stride)})
	}
	return nil
}
