package estimate

import (
	"context"
	"math"
)

// A fit is at rest when no estimate would move by more than this share of its standard error.
const (
	fullTolerance  = 0.01
	refitTolerance = 0.1
	maxPasses      = 200
)

// solve alternates passes over the log with steps on the difficulties and the log of the spread, which form one vector
// in the order of f.attempted.
func (f *fit) solve(ctx context.Context, tolerance float64) error {
	var mixer anderson
	for !f.converged && f.passes < maxPasses {
		students := f.pass(ctx)
		if err := ctx.Err(); err != nil {
			return err
		}
		step, weights := f.newtonStep(students)
		move := mixer.accelerate(step, weights)
		f.converged = atRest(step, weights, tolerance) && atRest(move, weights, tolerance)
		mixer.moved(f.move(move))
	}
	return nil
}

// newtonStep steps each task by its own information. That alone hardly shifts a linked set as a whole, because the
// abilities follow and only their prior resists; so each set also takes the Newton step for such a shift.
// The weights are the information on each entry.
func (f *fit) newtonStep(students []studentSums) (step, weights []float64) {
	type setSums struct{ slope, information, prior float64 }
	sets := make([]setSums, f.sets)
	step, weights = make([]float64, len(f.attempted), len(f.attempted)+1), make([]float64, len(f.attempted), len(f.attempted)+1)
	centre, allPriors := f.priorCentre()
	for i, task := range f.attempted {
		slope, information := f.taskSlope(task, centre)
		f.information[task], step[i], weights[i] = information, clamp(slope/information, maxStep), information
		set := &sets[f.taskSet[task]]
		set.slope += step[i] * information
		set.information += information
		set.prior += f.priorPrecision(task)
	}
	f.setResistance = f.setResistance[:0]
	for i, set := range sets {
		resistance := set.prior*(1-set.prior/allPriors) + max(students[i].measured, 0)/(f.spread*f.spread)
		f.setResistance = append(f.setResistance, min(resistance, set.information))
	}
	for i, task := range f.attempted {
		set := f.taskSet[task]
		step[i] += clamp(sets[set].slope*(1/f.setResistance[set]-1/sets[set].information), maxStep)
	}
	spreadStep, spreadWeight := f.spreadStep(students)
	return append(step, spreadStep), append(weights, spreadWeight)
}

// taskSlope is the slope of the log posterior in a task's difficulty, and the information with the abilities given.
func (f *fit) taskSlope(task int32, centre float64) (slope, information float64) {
	information = f.priorPrecision(task)
	slope = float64(f.failures[task]) - (f.difficulty[task]-centre)*information
	for i := range f.shards {
		slope -= f.shards[i].tasks[task].failures / 2
		information += f.shards[i].tasks[task].information / 2
	}
	return slope, information
}

// spreadStep is MacKay's update, which has the fixed point of spread² = mean(θ²) and reaches it sooner on short records.
func (f *fit) spreadStep(students []studentSums) (step, weight float64) {
	all := studentSums{squares: spreadPriorStudents, measured: spreadPriorStudents}
	for _, set := range students {
		all.squares += set.squares
		all.measured += set.measured
	}
	all.measured = max(all.measured, spreadPriorStudents)
	return math.Log(boundSpread(math.Sqrt(all.squares/all.measured)) / f.spread), 2 * all.measured
}

// maxStep is the furthest that one step trusts the curvature, in logits.
const maxStep = 1

func boundSpread(spread float64) float64 { return min(max(spread, minSpread), maxSpread) }

// move applies a step as far as the bounds allow, and returns what was applied.
func (f *fit) move(step []float64) []float64 {
	for i, task := range f.attempted {
		before := f.difficulty[task]
		f.difficulty[task] = clamp(before+clamp(step[i], 2*maxStep), maxEstimate)
		step[i] = f.difficulty[task] - before
	}
	last, before := len(f.attempted), f.spread
	f.spread = boundSpread(before * math.Exp(clamp(step[last], maxStep/2.0)))
	step[last] = math.Log(f.spread / before)
	return step
}

func atRest(step, weights []float64, tolerance float64) bool {
	for i, length := range step {
		if length*length*weights[i] > tolerance*tolerance {
			return false
		}
	}
	return true
}
