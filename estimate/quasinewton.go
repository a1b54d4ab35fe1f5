package estimate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// quasiNewton is limited-memory BFGS: from how recent steps changed the gradient, it learns the few slow directions of a
// loosely linked design, which then take a pass or two each. Unlike gonum's, it takes a preconditioner, and needs no
// value of the objective, which would cost a logarithm a response.
type quasiNewton struct {
	history                []secant
	lastGradient, lastStep []float64
}

// secant is a step, the decrease of the gradient over it, and their product.
type secant struct {
	step, decrease []float64
	curvature      float64
}

const (
	quasiNewtonMemory = 20
	// leastCurvature is the share of the expected curvature that a secant is given at least (Powell's damping), so that
	// every step goes uphill even where the objective is not concave.
	leastCurvature = 0.1
)

// next returns the step for a gradient, which the caller changes in place to the one that it takes. precondition turns a
// gradient, in place, into a first guess at the step.
func (q *quasiNewton) next(gradient []float64, precondition func([]float64)) []float64 {
	q.learn(gradient)
	step, alphas := slices.Clone(gradient), make([]float64, len(q.history))
	for i, s := range slices.Backward(q.history) {
		alphas[i] = floats.Dot(s.step, step) / s.curvature
		floats.AddScaled(step, -alphas[i], s.decrease)
	}
	precondition(step)
	for i, s := range q.history {
		floats.AddScaled(step, alphas[i]-floats.Dot(s.decrease, step)/s.curvature, s.step)
	}
	q.lastStep = step
	return step
}

// forgetGradient is for when the objective has changed a little, so that the last step says nothing of its curvature.
func (q *quasiNewton) forgetGradient() { q.lastGradient = nil }

func (q *quasiNewton) learn(gradient []float64) {
	before := q.lastGradient
	if q.lastGradient = gradient; before == nil {
		return
	}
	decrease := floats.SubTo(make([]float64, len(gradient)), before, gradient)
	curvature, expected := floats.Dot(q.lastStep, decrease), floats.Dot(q.lastStep, before)
	if expected <= 0 {
		q.history = nil // the bounds deflected the step
		return
	}
	if curvature < leastCurvature*expected {
		trust := (1 - leastCurvature) * expected / (expected - curvature)
		floats.Scale(trust, decrease)
		floats.AddScaled(decrease, 1-trust, before)
		curvature = leastCurvature * expected
	}
	q.history = append(q.history[max(0, len(q.history)-quasiNewtonMemory+1):], secant{q.lastStep, decrease, curvature})
}
