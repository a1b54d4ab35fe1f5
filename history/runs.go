package history

import (
	"iter"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
)

// run is consecutive attempts: from one up to, but without, another.
type run struct{ from, to int32 }

// DayRun is consecutive attempts that count on one day: from one up to, but without, another.
type DayRun struct {
	Day      arrow.Date32
	From, To int
}

// DayRuns goes through a column of days. A day has one run, and more where resumed attempts lie among its own or others'.
func DayRuns(days []arrow.Date32) iter.Seq[DayRun] {
	return func(yield func(DayRun) bool) {
		for from, to := 0, 0; from < len(days); from = to {
			day := days[from]
			for to < len(days) && days[to] == day {
				to++
			}
			if !yield(DayRun{day, from, to}) {
				return
			}
		}
	}
}

// runsAmong finds the attempts that lie in the period.
func (p Period) runsAmong(attempts Attempts) (runs []run) {
	if p == (Period{}) {
		return []run{{0, int32(attempts.Len())}}
	}
	for r := range DayRuns(attempts.Values().Day) {
		if p.Contains(r.Day) {
			runs = extended(runs, run{int32(r.From), int32(r.To)})
		}
	}
	return runs
}

func keptRuns(runs []run, keep func(attempt int) bool) (kept []run) {
	for _, r := range runs {
		for i := r.from; i < r.to; i++ {
			if keep(int(i)) {
				kept = extended(kept, run{i, i + 1})
			}
		}
	}
	return kept
}

func extended(runs []run, next run) []run {
	if last := len(runs) - 1; last >= 0 && runs[last].to == next.from {
		runs[last].to = next.to
		return runs
	}
	return append(runs, next)
}

// taker cuts some runs out of columns, and keeps the first error.
type taker struct {
	runs     []run
	allocate Allocate
	err      error
}

func (t *taker) take[T arrow.FixedWidthType](column []T) (taken []T) {
	if column == nil || t.err != nil {
		return nil
	}
	if len(t.runs) == 1 {
		return slices.Clip(column[t.runs[0].from:t.runs[0].to])
	}
	length := 0
	for _, r := range t.runs {
		length += int(r.to - r.from)
	}
	if taken, t.err = MakeColumn[T](t.allocate, length); t.err != nil {
		return nil
	}
	for _, r := range t.runs {
		taken = append(taken, column[r.from:r.to]...)
	}
	return taken
}
