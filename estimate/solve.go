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
	sets, n := make([]setSums, f.sets), len(f.attempted)
	step, weights = make([]float64, n+1), make([]float64, n+1)
	for i, task := range f.attempted {
		slope := float64(f.failures[task]) - (f.difficulty[task]-f.centre)*difficultyPrecision
		information := difficultyPrecision
		for s := range f.shards {
			slope -= f.shards[s].tasks[task].failures / 2
			information += f.shards[s].tasks[task].information / 2
		}
		f.information[task], step[i], weights[i] = information, clamp(slope/information, maxStep), information
		set := &sets[f.taskSet[task]]
		set.slope += slope
		set.information += information
		set.prior += difficultyPrecision
	}
	variance := f.spread * f.spread
	for i, task := range f.attempted {
		set := sets[f.taskSet[task]]
		resistance := min(set.prior+max(students[f.taskSet[task]].measured, 0)/variance, set.information)
		step[i] += clamp(set.slope/resistance-set.slope/set.information, maxStep)
	}

	// MacKay's form of the update has the fixed point of mean(θ²), and reaches it sooner on short records.
	all := studentSums{squares: spreadPriorStudents, measured: spreadPriorStudents}
	for _, set := range students {
		all.squares += set.squares
		all.measured += max(set.measured, 0)
	}
	step[n], weights[n] = math.Log(boundSpread(math.Sqrt(all.squares/all.measured))/f.spread), 2*all.measured
	return step, weights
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
