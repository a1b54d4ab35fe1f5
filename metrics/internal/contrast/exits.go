package contrast

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
)

// LeastLeavers is how many must have left before rates of leaving are compared.
const LeastLeavers = 5

// Exits knows when each student was last seen, and so who has left for good.
type Exits struct {
	attempts *history.Values
	// Horizon is the last day from which not having come back counts as leaving.
	Horizon arrow.Date32
	// Cases marks the first tries that were made early enough to tell who left.
	Cases rowset.Set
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
	sightings, who, tasks := slices.Repeat([]Sighting{{history.None, history.None, math.MinInt32}}, students), a.Student, a.Task
	for i, day := range a.Day {
		last := &sightings[who[i]]
		*last = Sighting{int32(i), tasks[i], max(last.Day, day)}
	}
	return Exits{a, horizon, rowset.Between(a.Day, math.MinInt32, horizon).And(a.FirstTries()), sightings}
}

// Left is 1 if an attempt's task is the last that its student ever worked on.
func (e *Exits) Left(attempt int) uint8 {
	last := &e.Last[e.attempts.Student[attempt]]
	return uint8(rowset.OneIf(last.Day <= e.Horizon) & rowset.OneIf(last.Task == e.attempts.Task[attempt]))
}

// Rates gives the chance of leaving under each key, such as a task or a week.
func (e *Exits) Rates(keys int, keyOf func(attempt int) int) []float64 {
	counts := make([]tally.Outcomes, keys)
	for i := range e.Cases.All() {
		counts[keyOf(i)].Add(e.Left(i))
	}
	return table.Map(counts, func(left tally.Outcomes) float64 { return (float64(left.Solved) + 0.5) / (float64(left.Attempts) + 1) })
}
