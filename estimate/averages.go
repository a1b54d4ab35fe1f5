package estimate

import "math"

// averagedRating is a rating with a running average of its values.
type averagedRating struct {
	rating
	average   float64
	responses float32 // seen, but with each counting in full
	moved     bool
}

// averages keeps the running averages of paired ratings to the ratings' constant sum. Each average has its own pace, so their
// sum strays a little. All make up for that by going the same small part of the way to a bound, which none can thus pass.
type averages struct {
	bound, decay float64
	// Of the ratings that have moved: their number, their constant sum, and the sum of their averages.
	count, ratingSum, averageSum float64
	// An average goes this part of the way to the target.
	part, target float64
}

// newAverages are the ratings themselves where the rates do not decay, as published.
func newAverages(rates Rates) averages {
	const timesTheRates = 3
	return averages{bound: rates.Bound, decay: timesTheRates * rates.Decay}
}

// follow closes a rating's batch, whose responses each weigh 1 / (1 + decay × n). A second call changes nothing.
func (a *averages) follow(r *averagedRating) {
	if !r.moved {
		r.moved = true
		a.count, a.ratingSum, a.averageSum = a.count+1, a.ratingSum+r.average, a.averageSum+r.average
	}
	step := r.value - r.average
	if inertia := 1 + a.decay*float64(r.responses); inertia > float64(r.pending) {
		step *= float64(r.pending) / inertia
	}
	r.average, a.averageSum, r.pending = r.average+step, a.averageSum+step, 0
}

// balance is due once the batch's ratings are followed.
func (a *averages) balance() {
	shortfall := a.ratingSum - a.averageSum
	a.part, a.target = 0, math.Copysign(a.bound, shortfall)
	if room := a.count*a.target - a.averageSum; math.Abs(room) > math.Abs(shortfall) {
		a.part = shortfall / room
	}
}

func (a *averages) of(r *averagedRating) float64 {
	if !r.moved {
		return r.average
	}
	return r.average + a.part*(a.target-r.average)
}
