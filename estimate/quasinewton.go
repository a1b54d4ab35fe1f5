package estimate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// quasiNewton is limited-memory BFGS: from how recent moves changed the slope, it learns the few slow directions of a
// loosely linked design, which then take a pass or two each. Unlike gonum's, it takes a preconditioner, and needs no
// value of the objective, which would cost a logarithm a response.
type quasiNewton struct {
	history             []secant
	lastSlope, lastMove []float64
}

// secant is a move, the fall of the slope over it, and their product.
type secant struct {
	move, fall []float64
	curvature  float64
}

const (
	quasiNewtonMemory = 20
	// leastCurvature is the share of the expected curvature that a secant is given at least (Powell's damping), so that
	// every move goes uphill even where the objective is not concave.
	leastCurvature = 0.1
)

// next returns the move for a slope. precondition turns a slope, in place, into a first guess at the move.
func (q *quasiNewton) next(slope []float64, precondition func([]float64)) []float64 {
	q.learn(slope)
	move, shares := slices.Clone(slope), make([]float64, len(q.history))
	for i, s := range slices.Backward(q.history) {
		shares[i] = floats.Dot(s.move, move) / s.curvature
		floats.AddScaled(move, -shares[i], s.fall)
	}
	precondition(move)
	for i, s := range q.history {
		floats.AddScaled(move, shares[i]-floats.Dot(s.fall, move)/s.curvature, s.move)
	}
	return move
}

// moved records the move that was made after next.
func (q *quasiNewton) moved(move []float64) { q.lastMove = move }

func (q *quasiNewton) learn(slope []float64) {
	before := q.lastSlope
	if q.lastSlope = slope; before == nil {
		return
	}
	fall := floats.SubTo(make([]float64, len(slope)), before, slope)
	curvature, expected := floats.Dot(q.lastMove, fall), floats.Dot(q.lastMove, before)
	if expected <= 0 {
		q.history = nil // the bounds turned the move aside
		return
	}
	if curvature < leastCurvature*expected {
		trust := (1 - leastCurvature) * expected / (expected - curvature)
		floats.Scale(trust, fall)
		floats.AddScaled(fall, 1-trust, before)
		curvature = leastCurvature * expected
	}
	q.history = append(q.history[max(0, len(q.history)-quasiNewtonMemory+1):], secant{q.lastMove, fall, curvature})
}
