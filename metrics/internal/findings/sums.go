package findings

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/tally"
)

// The two windows of a task's history.
const (
	earlier = iota
	recent
)

// The outcomes, as history.Values.Solved has them.
const (
	failed = iota
	passed
)

// sums is the attempts at a task, or under any other key. Most of it is over first tries, since all retries together would
// count one student many times.
type sums struct {
	first   tally.Outcomes
	slope   slopeSums
	success [2]residuals   // by window; of solving, against the chance that the student's other responses give
	time    [2]residuals   // by window; of the log time of solves that were not idle, against the student's pace
	second  [2]secondTries // by window
	// longAgo counts the attempts made early enough to tell who left, and left those that were a student's last ever.
	longAgo tally.Tries
	left    tally.Outcomes
}

// students counts first tries, which at one task is who tried it.
func (t *sums) students() float64 { return float64(t.first.Attempts) }

// audience is the mean ability behind the first tries.
func (t *sums) audience() float64 { return t.slope.ability / t.students() }

// expectedSuccess is the share of first tries that the model expects to be solved.
func (t *sums) expectedSuccess() float64 { return t.slope.chance / t.students() }

func (t *sums) closeDay() {
	for window := range t.success {
		t.success[window].closeDay()
		t.time[window].closeDay()
	}
}

// secondTries counts the second tries of those who failed the first, and the solves that the model expects of them.
type secondTries struct {
	tally.Outcomes
	expected float64
}

// slopeSums holds the sums and products that relate success to ability. The weight is chance × (1 − chance).
type slopeSums struct {
	ability, solvedAbility, chance, chanceAbility, weight, weightAbility, weightAbilitySquared float64
}

func (s *slopeSums) add(ability, solved, chance float64) {
	weight := chance * (1 - chance)
	s.ability += ability
	s.solvedAbility += solved * ability
	s.chance += chance
	s.chanceAbility += chance * ability
	s.weight += weight
	s.weightAbility += weight * ability
	s.weightAbilitySquared += weight * ability * ability
}

// residuals sums observed values and their departures from what was expected. It also sums them day by day, which shows
// how far the students of one day, such as a class, depart together.
type residuals struct {
	n, observed, sum, squares, weight float64

	day               arrow.Date32
	daySum, dayWeight float64
	// Over the days: the products of their sums and weights.
	sumSum, sumWeight, weightWeight float64
}

func (r *residuals) add(day arrow.Date32, observed, residual, weight float64) {
	if day != r.day {
		r.closeDay()
		r.day = day
	}
	r.n++
	r.observed += observed
	r.squares += residual * residual
	r.daySum += residual
	r.dayWeight += weight
}

func (r *residuals) closeDay() {
	r.sum += r.daySum
	r.weight += r.dayWeight
	r.sumSum += r.daySum * r.daySum
	r.sumWeight += r.daySum * r.dayWeight
	r.weightWeight += r.dayWeight * r.dayWeight
	r.daySum, r.dayWeight = 0, 0
}

func (r *residuals) mean() float64 { return r.observed / r.n }

// concentration is 1 if all came on one day, and 1/n if evenly on n.
func (r *residuals) concentration() float64 { return r.weightWeight / (r.weight * r.weight) }

// dayScatter is the sum of squares of the days' sums about the mean residual, corrected for estimating that mean.
func (r *residuals) dayScatter() float64 {
	mean := r.sum / r.weight
	return (r.sumSum - 2*mean*r.sumWeight + mean*mean*r.weightWeight) / (1 - r.concentration())
}

// scatter is the sum of squares about the mean residual.
func (r *residuals) scatter() float64 {
	if r.n == 0 {
		return 0
	}
	return max(0, r.squares-r.sum*r.sum/r.n)
}
