package estimate

import (
	"context"
	"math"
)

// A fit has converged when no estimate would move by more than this share of its standard error.
const (
	fullTolerance  = 0.02
	refitTolerance = 0.1
	roughTolerance = 1
	maxPasses      = 200
)

// chooseModel fits the plain model roughly, and adds the gains and the shrinkage where the log calls for them.
func (f *fit) chooseModel(ctx context.Context) error {
	if err := f.takeHeadStart(ctx); err != nil {
		return err
	}
	if err := f.solve(ctx, roughTolerance); err != nil {
		return err
	}
	f.warm = false // for the models that follow
	if f.showsLearning() {
		f.startLearning(knotWeights{})
		if err := f.solve(ctx, roughTolerance); err != nil {
			return err
		}
	}
	return f.findShrinkage(ctx)
}

// solve alternates passes over the log with steps of one vector: the difficulties in the order of f.attempted, the
// gains if students learn, and last the spread.
func (f *fit) solve(ctx context.Context, tolerance float64) error {
	f.converged = false
	for !f.converged && f.passes < maxPasses {
		students := f.pass(ctx)
		if err := ctx.Err(); err != nil {
			return err
		}
		gradient, information := f.gradient(students)
		f.weighSets(students)
		// A first step sees each estimate alone, and may be short however far they have to go together.
		first := f.search.lastGradient == nil && !f.warm
		step := f.search.next(gradient, func(gradient []float64) { f.newtonStep(gradient, information) })
		// At the start the difficulties ignore who attempted them, which says too little for the spread.
		if first && f.passes == 1 {
			step[len(step)-1] = 0
		}
		f.takeStep(step)
		f.converged = !first && hasConverged(step, information, tolerance)
	}
	return nil
}

// gradient returns that of the log posterior after a pass, and each entry's information with the abilities given.
func (f *fit) gradient(students []studentSums) (gradient, information []float64) {
	n := len(f.attempted) + gainKnots
	gradient, information = make([]float64, n+1), make([]float64, n+1)
	centre, _ := f.priorCentre()
	for i, task := range f.attempted {
		prior := f.priorPrecision(task)
		failures, given := f.expected(task)
		gradient[i], information[i] = float64(f.failures[task])-failures-(f.difficulty[task]-centre)*prior, given+prior
		f.information[task] = information[i]
	}
	if f.learns {
		gains := f.gainGradient()
		copy(gradient[len(f.attempted):], gains[:])
	}
	copy(information[len(f.attempted):], f.knotInformation[:])
	all, variance := studentSums{squares: spreadPriorStudents, measured: spreadPriorStudents}, f.spread*f.spread
	for _, set := range students {
		all.squares += set.squares
		all.measured += set.measured
	}
	gradient[n] = (all.squares/variance - all.measured) / f.spread
	information[n] = 2 * max(all.measured, all.squares/variance) / variance
	if f.spread == minSpread && gradient[n] < 0 || f.spread == maxSpread && gradient[n] > 0 {
		gradient[n] = 0
	}
	return gradient, information
}

// setInformation is the information on a shift of a whole linked set: with the abilities given, and with them free
// to follow, when only the priors resist.
type setInformation struct{ given, free float64 }

func (f *fit) weighSets(students []studentSums) {
	f.setInformation = make([]setInformation, f.sets)
	priors := make([]float64, f.sets)
	for _, task := range f.attempted {
		f.setInformation[f.taskSet[task]].given += f.information[task]
		priors[f.taskSet[task]] += f.priorPrecision(task)
	}
	_, allPriors := f.priorCentre()
	for i, prior := range priors {
		set := &f.setInformation[i]
		set.free = min(prior*(1-prior/allPriors)+max(students[i].measured, 0)/(f.spread*f.spread), set.given)
	}
}

// newtonStep turns the gradient into a step, each entry by its own information. That alone hardly shifts a linked set as a whole,
// so each set also takes the rest of the Newton step for such a shift.
func (f *fit) newtonStep(gradient, information []float64) {
	shifts := make([]float64, f.sets)
	for i, task := range f.attempted {
		set := f.setInformation[f.taskSet[task]]
		shifts[f.taskSet[task]] += gradient[i] * (1/set.free - 1/set.given)
	}
	for i := range gradient {
		gradient[i] /= information[i]
	}
	for i, task := range f.attempted {
		gradient[i] += shifts[f.taskSet[task]]
	}
}

// The furthest that one step trusts the curvature: in logits for a difficulty, and as a share of the spread.
const (
	maxStep       = 2
	maxSpreadStep = 0.4
)

// takeStep applies a step as far as the bounds allow, and changes it to what was applied.
func (f *fit) takeStep(step []float64) {
	// The difficulties stretch with the spread, so a step that is too long for it is shortened as a whole.
	last, before := len(step)-1, f.spread
	share := min(1, maxSpreadStep*before/(math.Abs(step[last])+1e-12))
	f.spread = min(max(before+share*step[last], minSpread), maxSpread)
	step[last] = f.spread - before
	for i, task := range f.attempted {
		before := f.difficulty[task]
		f.difficulty[task] = clamp(before+clamp(share*step[i], maxStep), maxEstimate)
		step[i] = f.difficulty[task] - before
	}
	for knot, before := range f.gain {
		i := len(f.attempted) + knot
		f.gain[knot] = clamp(before+clamp(share*step[i], maxStep), maxGain)
		step[i] = f.gain[knot] - before
	}
}

func hasConverged(step, information []float64, tolerance float64) bool {
	for i, length := range step {
		if length*length*information[i] > tolerance*tolerance {
			return false
		}
	}
	return true
}
