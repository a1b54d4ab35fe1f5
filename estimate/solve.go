package estimate

import (
	"context"
	"math"
)

// A fit is at rest when no estimate would move by more than this share of its standard error.
const (
	fullTolerance  = 0.02
	refitTolerance = 0.1
	maxPasses      = 200
)

// solve alternates passes over the log with moves of one vector: the difficulties in the order of f.attempted, and
// then the spread.
func (f *fit) solve(ctx context.Context, tolerance float64) error {
	var search quasiNewton
	for !f.converged && f.passes < maxPasses {
		students := f.pass(ctx)
		if err := ctx.Err(); err != nil {
			return err
		}
		slope, information := f.slopes(students)
		f.weighSets(students)
		move := search.next(slope, func(slope []float64) { f.newtonStep(slope, information) })
		// At the start the difficulties ignore who attempted them, which says too little for the spread.
		cold := f.passes == 1 && !f.warm
		if cold {
			move[len(move)-1] = 0
		}
		search.moved(f.move(move))
		f.converged = !cold && atRest(move, information, tolerance)
	}
	return nil
}

// slopes returns the slope of the log posterior after a pass, and each entry's information with the abilities given.
func (f *fit) slopes(students []studentSums) (slopes, information []float64) {
	n := len(f.attempted)
	slopes, information = make([]float64, n+1), make([]float64, n+1)
	centre, _ := f.priorCentre()
	for i, task := range f.attempted {
		information[i] = f.priorPrecision(task)
		slopes[i] = float64(f.failures[task]) - (f.difficulty[task]-centre)*information[i]
		for s := range f.shards {
			slopes[i] -= f.shards[s].tasks[task].failures / 2
			information[i] += f.shards[s].tasks[task].information / 2
		}
		f.information[task] = information[i]
	}
	all, variance := studentSums{squares: spreadPriorStudents, measured: spreadPriorStudents}, f.spread*f.spread
	for _, set := range students {
		all.squares += set.squares
		all.measured += set.measured
	}
	slopes[n] = (all.squares/variance - all.measured) / f.spread
	information[n] = 2 * max(all.measured, all.squares/variance) / variance
	if f.spread == minSpread && slopes[n] < 0 || f.spread == maxSpread && slopes[n] > 0 {
		slopes[n] = 0
	}
	return slopes, information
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

// newtonStep turns slopes into steps, each by its own information. That alone hardly shifts a linked set as a whole,
// so each set also takes the rest of the Newton step for such a shift.
func (f *fit) newtonStep(slopes, information []float64) {
	shifts := make([]float64, f.sets)
	for i, task := range f.attempted {
		set := f.setInformation[f.taskSet[task]]
		shifts[f.taskSet[task]] += slopes[i] * (1/set.free - 1/set.given)
	}
	for i := range slopes {
		slopes[i] /= information[i]
	}
	for i, task := range f.attempted {
		slopes[i] += shifts[f.taskSet[task]]
	}
}

// The furthest that one move trusts the curvature: in logits for a difficulty, and as a share of the spread.
const (
	maxMove       = 2
	maxSpreadMove = 0.4
)

// move applies a move as far as the bounds allow, and changes it to what was applied.
func (f *fit) move(move []float64) []float64 {
	// The difficulties stretch with the spread, so a move that is too long for it is shortened as a whole.
	last, before := len(f.attempted), f.spread
	share := min(1, maxSpreadMove*before/(math.Abs(move[last])+1e-12))
	f.spread = min(max(before+share*move[last], minSpread), maxSpread)
	move[last] = f.spread - before
	for i, task := range f.attempted {
		before := f.difficulty[task]
		f.difficulty[task] = clamp(before+clamp(share*move[i], maxMove), maxEstimate)
		move[i] = f.difficulty[task] - before
	}
	return move
}

func atRest(move, information []float64, tolerance float64) bool {
	for i, length := range move {
		if length*length*information[i] > tolerance*tolerance {
			return false
		}
	}
	return true
}
