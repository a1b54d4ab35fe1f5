package contrast

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// LeastLeavers is how many must have left before rates of leaving are compared.
const LeastLeavers = 5

// Exits knows when each student was last seen, and so who has left for good.
type Exits struct {
	attempts *history.Values
	// Horizon is the last day from which not having come back counts as leaving.
	Horizon arrow.Date32
	// Last goes by student.
	Last []Sighting
}

// Sighting is a student's last attempt and its task, or None without dates, and their last day.
type Sighting struct {
	Attempt, Task int32
	Day           arrow.Date32
}

// NewExits reads a log of so many students.
func NewExits(a *history.Values, students int, horizon arrow.Date32) Exits {
	e := Exits{a, horizon, slices.Repeat([]Sighting{{history.None, history.None, math.MinInt32}}, students)}
	for i, day := range a.Day {
		last := &e.Last[a.Student[i]]
		*last = Sighting{int32(i), a.Task[i], max(last.Day, day)}
	}
	return e
}

// Counts reports whether an attempt is a first try, made early enough to tell who left.
func (e Exits) Counts(attempt int) bool {
	return e.attempts.Day != nil && e.attempts.Day[attempt] <= e.Horizon && e.attempts.IsFirstTry(attempt)
}

// Left is 1 if an attempt's task is the last that its student ever worked on.
func (e Exits) Left(attempt int) uint8 {
	if last := &e.Last[e.attempts.Student[attempt]]; last.Day <= e.Horizon && last.Task == e.attempts.Task[attempt] {
		return 1
	}
	return 0
}

// Rates gives the chance of leaving under each key, such as a task or a week.
func (e Exits) Rates(keys int, keyOf func(attempt int) int) []float64 {
	rates, cases := make([]float64, keys), make([]float64, keys)
	for i := range e.attempts.Day {
		if e.Counts(i) {
			key := keyOf(i)
			rates[key] += float64(e.Left(i))
			cases[key]++
		}
	}
	for key := range rates {
		rates[key] = (rates[key] + 0.5) / (cases[key] + 1)
	}
	return rates
}
