package history

import (
	"cmp"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/table"
)

// Period is a range of days, both ends included. A nil end is open, so the zero value is all time.
type Period struct{ From, Until *arrow.Date32 }

// Contains reports whether a day lies in the period.
func (p Period) Contains(day arrow.Date32) bool {
	return (p.From == nil || day >= *p.From) && (p.Until == nil || day <= *p.Until)
}

// within is the part of a period that lies in another.
func (p Period) within(outer Period) Period {
	if p.From != nil && outer.From != nil {
		p.From = new(max(*p.From, *outer.From))
	}
	if p.Until != nil && outer.Until != nil {
		p.Until = new(min(*p.Until, *outer.Until))
	}
	return Period{From: cmp.Or(p.From, outer.From), Until: cmp.Or(p.Until, outer.Until)}
}

// Select returns the log of the attempts in a period that keep accepts, by their index; a nil keep accepts all. An attempt
// without a date lies only in all time.
//
// Every column is kept, and tries stay those of the whole history. Indexes keep their meaning, so some students and
// tasks may have no attempts. Where the attempts are consecutive their memory is shared, and otherwise it is copied.
func (l *Log) Select(period Period, keep func(attempt int) bool) *Log {
	runs := period.runsAmong(l.Attempts)
	if keep != nil {
		runs = keptRuns(runs, keep)
	}
	return l.take(period, &taker{runs: runs})
}

// Until is Select for the attempts up to a day. Any copy gets its memory from the log's Allocate.
func (l *Log) Until(day arrow.Date32) (*Log, error) {
	period := Period{Until: &day}
	t := &taker{runs: period.runsAmong(l.Attempts), allocate: l.Allocate}
	selected := l.take(period, t)
	return selected, t.err
}

func (l *Log) take(period Period, t *taker) *Log {
	v, runs := l.Attempts.Values(), t.runs
	values := Values{
		Student: t.take(v.Student), Task: t.take(v.Task), Solved: t.take(v.Solved), Tries: t.take(v.Tries),
		Start: t.take(v.Start), End: t.take(v.End), Day: t.take(v.Day), Time: t.take(v.Time),
		Attributes: convert(v.Attributes, func(column []int32) []int32 { return t.take(column) }),
	}
	if t.err != nil {
		return nil
	}
	selected := *l
	selected.Attempts, selected.Period, selected.parent, selected.runs = NewAttempts(values), period.within(l.Period), l, runs
	if selected.isBeginning() {
		selected.Attempts.shareIndexes(&l.Attempts)
	}
	return &selected
}

// isBeginning reports whether the log is the first attempts of the one that it was selected from.
func (l *Log) isBeginning() bool { return len(l.runs) == 1 && l.runs[0].from == 0 }

// shareIndexes is for the first attempts of a whole, and costs only as much as those that are left out.
func (a *Attempts) shareIndexes(whole *Attempts) {
	length := a.Len()
	records := sync.OnceValue(func() Records { return whole.Records().without(whole.Student.Values()[length:]) })
	a.records, a.rowsOf = records, func(student int) []uint32 {
		own := records()
		return whole.OfStudent(student)[:len(own.Of(student))]
	}
}

// Origin is the history that the log was selected from, in any number of steps. What goes by a student's past, such as an
// opportunity with a concept, is counted there. Selected marks the log's attempts in it, and is nil if the log is
// its own origin, as the beginning of a whole history is.
func (l *Log) Origin() (origin *Log, selected []bool) {
	if l.isBeginning() && l.parent.parent == nil {
		return l, nil
	}
	for origin = l; origin.parent != nil; origin = origin.parent {
		own := selected
		selected = make([]bool, origin.parent.Attempts.Len())
		for _, r := range origin.runs {
			if marks := selected[r.from:r.to]; origin == l {
				for i := range marks {
					marks[i] = true
				}
			} else {
				own = own[copy(marks, own):]
			}
		}
	}
	return origin, selected
}

// Having accepts, for Select, the attempts whose Text attribute is one of some texts, such as the names of groups.
func (l *Log) Having(attribute Attribute, texts ...string) func(attempt int) bool {
	column := l.Attempts.Values().Attributes[attribute]
	wanted := table.Map(l.Dictionaries[attribute], func(text string) bool { return slices.Contains(texts, text) })
	return func(attempt int) bool { return column != nil && At(wanted, int(column[attempt])) }
}
