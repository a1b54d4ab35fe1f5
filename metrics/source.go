package metrics

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// source is a log that is ready to be measured, by passes over its attempts in linear time. Its methods may be called
// concurrently.
type source struct {
	history.Calendar
	log      *history.Log
	attempts history.Values
	tasks    []history.Task
	settings FigureSettings
}

func newSource(log *history.Log, settings FigureSettings) *source {
	return &source{Calendar: log.Attempts.Calendar, log: log, attempts: log.Attempts.Values(), tasks: log.Catalogue.Tasks, settings: settings}
}

const (
	recentDays     = 30
	weekDays       = history.WeekDays
	secondsPerHour = 3600
	microseconds   = 1_000_000
)

// isRecent reports whether an attempt falls in the 30 days that end on the as-of date.
func (s *source) isRecent(attempt int) bool {
	return s.Dated && s.attempts.Day[attempt] > s.LastDay-recentDays
}

// time returns an attempt's seconds, where it has them.
func (s *source) time(attempt int) (seconds float32, known bool) {
	if s.attempts.Time == nil {
		return 0, false
	}
	seconds = s.attempts.Time[attempt]
	return seconds, seconds >= 0
}

// explain says why a table is empty, if it is.
func (s *source) explain(t *table.Table, reason string) *table.Table {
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

// share is NaN of nothing.
func share[T int | int32 | float64](part, whole T) float64 { return float64(part) / float64(whole) }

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
