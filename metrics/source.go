// Package metrics turns a log into tables of figures. What the models estimate comes in as plain slices.
//
// A Source makes the passes over the attempts, each in linear time, and their results make the tables.
package metrics

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Source is a log that is ready to be measured. Its methods may be called concurrently.
type Source struct {
	log      *history.Log
	attempts history.Values
	tasks    []history.Task
	settings Settings
	// firstDay and asOf are table.Missing without dates.
	firstDay, asOf, firstMonday arrow.Date32
	dated                       bool
}

// NewSource prepares a log.
func NewSource(log *history.Log, settings Settings) *Source {
	s := &Source{log: log, attempts: log.Attempts.Values(), tasks: log.Catalogue.Tasks, settings: settings}
	if s.firstDay, s.asOf, s.dated = log.Attempts.Span(); !s.dated {
		s.firstDay, s.asOf = table.Missing, table.Missing
		return s
	}
	s.firstMonday = history.Monday(s.firstDay)
	return s
}

const (
	recentDays     = 30
	weekDays       = 7
	secondsPerHour = 3600
	microseconds   = 1_000_000
)

// isRecent reports whether an attempt falls in the 30 days that end on the as-of date.
func (s *Source) isRecent(attempt int) bool {
	return s.dated && s.attempts.Day[attempt] > s.asOf-recentDays
}

// time returns an attempt's seconds, where it has them.
func (s *Source) time(attempt int) (seconds float32, known bool) {
	if s.attempts.Time == nil {
		return 0, false
	}
	seconds = s.attempts.Time[attempt]
	return seconds, seconds >= 0
}

// weekOf numbers the calendar weeks from the log's first.
func (s *Source) weekOf(day arrow.Date32) int { return int(day-s.firstMonday) / weekDays }

func (s *Source) monday(week int) arrow.Date32 { return s.firstMonday + arrow.Date32(week*weekDays) }

func (s *Source) weeks() int {
	if !s.dated {
		return 0
	}
	return s.weekOf(s.asOf) + 1
}

func (s *Source) days() int {
	if !s.dated {
		return 0
	}
	return int(s.asOf-s.firstDay) + 1
}

// explain says why a table is empty, if it is.
func (s *Source) explain(t *table.Table, reason string) *table.Table {
	if t.Rows() == 0 {
		t.Absent = reason
		if len(s.attempts.Task) == 0 {
			t.Absent = "The exports have no attempts."
		}
	}
	return t
}

const (
	noDates = "The exports have no dates."
	noTimes = "The exports have no solving times."
)

// outcomes counts attempts and their successes.
type outcomes struct{ attempts, solved int32 }

func (o *outcomes) add(solved uint8) {
	o.attempts++
	o.solved += int32(solved)
}

func (o *outcomes) merge(other outcomes) {
	o.attempts += other.attempts
	o.solved += other.solved
}

func (o outcomes) counts() outcomes { return o }

func (o outcomes) ratio() float64 { return share(o.solved, o.attempts) }

// share is undefined of nothing.
func share[T int | int32 | float64](part, whole T) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return float64(part) / float64(whole)
}

// each makes one value for each of n rows.
func each[T any](n int, value func(row int) T) []T {
	values := make([]T, n)
	for row := range values {
		values[row] = value(row)
	}
	return values
}

// mapWhere takes a value from each row that has one, and marks the others as missing.
func mapWhere[Row any, Value ~int | ~int32](rows []Row, defined func(Row) bool, value func(Row) Value) []Value {
	return table.Map(rows, func(row Row) Value {
		if !defined(row) {
			return table.Missing
		}
		return value(row)
	})
}

// orElse returns values, or n markers where there are none.
func orElse[T any](values []T, n int, marker T) []T {
	if values != nil {
		return values
	}
	return filled(n, marker)
}

func filled[T any](n int, value T) []T { return slices.Repeat([]T{value}, n) }
