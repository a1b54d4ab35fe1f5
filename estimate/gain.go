package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A difficulty is for students as they are when they meet the task, so what they have all learnt by then is part of it.
// What is left is a student's lead over the others who meet the task: the gain at this place in their record, less the
// mean gain of the task's responses. Unless that is allowed for, long records pass for able students, and under
// adaptive selection the hard tasks, which come late, pass for easier ones.

const (
	// The gain is fitted at places 0, 2, 6, 14 … 1022 of a record, and runs straight between them on a log scale.
	gainKnots = 10
	// gainPrecision is that of the prior of the rise from one knot to the next. Only rises count, not the level.
	gainPrecision = 4
	// maxGain keeps the odds finite, as maxEstimate does.
	maxGain = 10
	// leastLearning is how many standard errors tell learning from chance.
	leastLearning = 2
)

// knotWeights has a value for each knot.
type knotWeights [gainKnots]float64

// place is the responses that come after the same number of others in their records.
type place struct {
	knot                int     // the one before
	onward              float64 // the share of the way to the next
	responses, failures float64
}

func newPlaces(n int) []place {
	places := make([]place, n)
	for k := range places {
		position := min(math.Log2(1+float64(k)/2), gainKnots-1)
		knot := min(int(position), gainKnots-2)
		places[k] = place{knot: knot, onward: position - float64(knot)}
	}
	return places
}

func (p *place) addTo(sums *knotWeights, amount float64) {
	sums[p.knot] += amount * (1 - p.onward)
	sums[p.knot+1] += amount * p.onward
}

func (p *place) on(curve *knotWeights) float64 {
	return curve[p.knot]*(1-p.onward) + curve[p.knot+1]*p.onward
}

// meanGain is that of a task's responses, on a curve.
func (f *fit) meanGain(task int32, curve *knotWeights) float64 {
	return floats.Dot(f.taskKnots[task][:], curve[:]) / float64(f.responses[task])
}

// gainGradient is that of the log posterior after a pass.
func (f *fit) gainGradient() (gradient knotWeights) {
	for k := range f.places {
		f.places[k].addTo(&gradient, f.expectedAtPlace(k)-f.places[k].failures)
	}
	for _, task := range f.attempted {
		failures, _ := f.expected(task)
		floats.AddScaled(gradient[:], (float64(f.failures[task])-failures)/float64(f.responses[task]), f.taskKnots[task][:])
	}
	pull := priorPull(&f.gain)
	floats.Add(gradient[:], pull[:])
	return gradient
}

func (f *fit) expectedAtPlace(k int) (failures float64) {
	for i := range f.shards {
		if s := &f.shards[i]; k < len(s.placeFailures) {
			failures += s.placeFailures[k] / 2
		}
	}
	return failures
}

// gainInformation is roughly that on a multiple of a curve, with the abilities given.
func (f *fit) gainInformation(curve *knotWeights) float64 {
	var squares float64 // of the leads
	for k := range f.places {
		gain := f.places[k].on(curve)
		squares += f.places[k].responses * gain * gain
	}
	for _, task := range f.attempted {
		gain := f.meanGain(task, curve)
		squares -= float64(f.responses[task]) * gain * gain
	}
	pull := priorPull(curve)
	return usualInformation*squares - floats.Dot(pull[:], curve[:])
}

// priorPull is the gradient of the log prior of a curve.
func priorPull(curve *knotWeights) (pull knotWeights) {
	for knot := range gainKnots - 1 {
		rise := gainPrecision * (curve[knot+1] - curve[knot])
		pull[knot] += rise
		pull[knot+1] -= rise
	}
	return pull
}

// showsLearning is a score test of a fit without gains: whether they rise. A fall is no learning, but what a tutor
// causes by taking the able to a task in fewer steps.
func (f *fit) showsLearning() bool {
	var rising knotWeights
	floats.Span(rising[:], -1, 1)
	gradient := f.gainGradient()
	return floats.Dot(gradient[:], rising[:]) > leastLearning*math.Sqrt(f.gainInformation(&rising))
}

func (f *fit) startLearning(gain knotWeights) {
	f.learns, f.gain = true, gain
	f.search.forgetGradient()
	for knot := range f.knotInformation {
		var only knotWeights
		only[knot] = 1
		f.knotInformation[knot] = f.gainInformation(&only)
	}
}
