package contrast

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// LeastLeavers is how many must have left before rates of leaving are compared.
const LeastLeavers = 5

// Exits knows the task at which each student left for good.
type Exits struct {
	attempts *history.Values
	horizon  arrow.Date32
	task     []int32 // by student, or None
}

// NewExits takes those who have not been seen after the horizon to have left.
func NewExits(a *history.Values, students int, horizon arrow.Date32) Exits {
	const stays = history.None - 1
	e := Exits{a, horizon, slices.Repeat([]int32{history.None}, students)}
	for i, day := range a.Day {
		if exit := &e.task[a.Student[i]]; day > horizon {
			*exit = stays
		} else if *exit != stays {
			*exit = a.Task[i]
		}
	}
	return e
}

// Counts reports whether an attempt is a first try, made early enough to tell who left.
func (e Exits) Counts(attempt int) bool {
	return e.attempts.Day != nil && e.attempts.Day[attempt] <= e.horizon && e.attempts.IsFirstTry(attempt)
}

// Left is 1 if an attempt's task is the last that its student ever worked on.
func (e Exits) Left(attempt int) uint8 {
	if e.task[e.attempts.Student[attempt]] == e.attempts.Task[attempt] {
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
