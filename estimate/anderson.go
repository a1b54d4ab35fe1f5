package estimate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// anderson speeds up a fixed-point iteration by Anderson mixing: from how recent moves changed the step, it finds the
// point where the step should vanish. The few slow directions of a loosely linked design then take a pass or two each.
type anderson struct {
	moves, changes     [][]float64 // each move, and how the step changed with it
	lastStep, lastMove []float64
	lastSize           float64
}

const andersonDepth = 12

// accelerate returns the move to make in place of a step. The weights say how much each entry matters.
func (a *anderson) accelerate(step, weights []float64) []float64 {
	a.remember(step, weights)
	move := slices.Clone(step)
	for i, share := range a.shares(step, weights) {
		floats.AddScaled(move, -share, a.moves[i])
		floats.AddScaled(move, -share, a.changes[i])
	}
	return move
}

// moved records the move that was made after accelerate.
func (a *anderson) moved(move []float64) { a.lastMove = move }

func (a *anderson) remember(step, weights []float64) {
	size := floats.Dot(weighted(step, weights), step)
	if a.lastStep != nil {
		keep := min(len(a.moves), andersonDepth-1)
		if size > 2*a.lastSize {
			keep = 0 // the history misled, so the problem is not linear over it
		}
		a.moves = append(a.moves[len(a.moves)-keep:], a.lastMove)
		a.changes = append(a.changes[len(a.changes)-keep:], floats.SubTo(make([]float64, len(step)), step, a.lastStep))
	}
	a.lastStep, a.lastSize = step, size
}

// shares is the weighted least-squares fit of the step by the changes, or nil if there is none.
func (a *anderson) shares(step, weights []float64) []float64 {
	n := len(a.changes)
	if n == 0 {
		return nil
	}
	gram, target := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i, change := range a.changes {
		row := weighted(change, weights)
		target.SetVec(i, floats.Dot(row, step))
		for j := range i + 1 {
			gram.SetSym(i, j, floats.Dot(row, a.changes[j]))
		}
		gram.SetSym(i, i, gram.At(i, i)*(1+1e-6))
	}
	var factors mat.Cholesky
	if !factors.Factorize(gram) || factors.SolveVecTo(target, target) != nil {
		a.moves, a.changes = nil, nil
		return nil
	}
	return target.RawVector().Data
}

func weighted(values, weights []float64) []float64 {
	return floats.MulTo(make([]float64, len(values)), values, weights)
}
