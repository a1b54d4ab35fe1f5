package findings

import "github.com/apache/arrow-go/v18/arrow"

// The two windows of a task's history.
const (
	earlier = iota
	recent
)

// The outcomes, as indexes.
const (
	failed = iota
	passed
)

// taskSums sums up the first tries at a task. All retries together would count one student many times.
type taskSums struct {
	ease    float64 // e^-difficulty
	slope   slopeSums
	success [2]residuals // by window; of solving, against the chance that the student's other responses give
	time    [2]residuals // by window; of the log time of solves that were not idle, against the student's pace
	// second sums, by window, the second tries of those who failed the first.
	second [2]struct{ n, solved, expected float64 }
	// outcomes counts the attempts made early enough to tell who left: retries, then first tries, each by outcome.
	outcomes [2][2]int32
	// left counts the students whose last attempt ever was here, by its outcome.
	left [2]int32
}

func (t *taskSums) students() float64 { return t.slope.n }

// chance is the probability of a solve that a student's other responses give, when this one had the given outcome.
func (t *taskSums) chance(who *student, outcome uint8) float64 {
	odds := float64(who.odds[outcome&1]) * t.ease
	return odds / (1 + odds)
}

func (t *taskSums) addSecondTry(window int, who *student, outcome uint8) {
	second := &t.second[window]
	second.n++
	second.solved += float64(outcome)
	second.expected += t.chance(who, failed)
}

// slopeSums relates success to ability x, where p is the modelled chance and the weight is p(1-p).
type slopeSums struct {
	n, x, solved, solvedX, p, pX, weight, weightX, weightXX float64
}

func (s *slopeSums) add(x, solved, p, weight float64) {
	s.n++
	s.x += x
	s.solved += solved
	s.solvedX += solved * x
	s.p += p
	s.pX += p * x
	s.weight += weight
	s.weightX += weight * x
	s.weightXX += weight * x * x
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
