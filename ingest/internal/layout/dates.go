package layout

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/pipeline/ingest/internal/value"
)

// These go by a name's key.
var (
	saysStart = regexp.MustCompile(`start|beg[iau]n|open|shown|present`)
	saysEnd   = regexp.MustCompile(`^end|end(ed|time|date|at|on|$)|finish|complet|stop|clos`)
	saysTime  = regexp.MustCompile(`time|dat[eu]|(ed(at|on)|when)$`)
	// saysOtherEvent knows the dates of a student, a task or the export, which are no attempt's.
	saysOtherEvent = regexp.MustCompile(`birth|born|^dob$|due|deadline|expir|regist|enrol|join|signup|login|export|extract|publish|release|` +
		`^(user|student|account|course|term|task|item|question)(created|start|end)`)
)

// fillByDates finds the start, where no usual name gives it, among the spare columns that hold dates.
func (l *Layout) fillByDates() {
	if l.Has(Start) || l.settled[Start] {
		return
	}
	var starts, ends, others []int
	for _, column := range l.spare() {
		switch key := l.Header.keys[column]; {
		case saysOtherEvent.MatchString(key) || !l.holdsDates(column):
		case saysStart.MatchString(key):
			starts = append(starts, column)
		case saysEnd.MatchString(key):
			ends = append(ends, column)
		default:
			others = append(others, column)
		}
	}
	if starts == nil && ends == nil && !l.Has(End) {
		starts = others
	}
	l.fillWithOneOf(Start, starts)
	if !l.Has(End) && !l.settled[End] && (len(ends) == 1 || !l.Has(Start)) {
		l.fillWithOneOf(End, ends)
	}
}

var clockOrYear = regexp.MustCompile(`\d:\d\d|\d{4}\D|\D\d{4}`)

// holdsDates wants the name's word for it where the cells might as well be ids (1546250400) or versions (1.2.10).
func (l *Layout) holdsDates(column int) bool {
	cells, key := l.sample(column), l.Header.keys[column]
	if !areDates(cells) {
		return false
	}
	_, isNumber := new(value.Numbers).Parse(cells[0])
	return saysTime.MatchString(key) || (!isNumber && clockOrYear.MatchString(cells[0]))
}

func areDates(cells []string) bool {
	dayFirst, monthFirst := value.NewDates(value.DateFormat{}, true, time.UTC, time.UTC), value.NewDates(value.DateFormat{}, false, time.UTC, time.UTC)
	for _, cell := range cells {
		dayFirst.Parse(cell)
		monthFirst.Parse(cell)
	}
	return 2*(max(dayFirst.Seen.Dates, monthFirst.Seen.Dates)-dayFirst.Seen.Counters) > len(cells)
}

// areTimesOfDay takes times that are all in the first hour for durations.
func areTimesOfDay(cells []string) bool {
	pastOne := func(cell string) bool { return !strings.HasPrefix(cell, "0:") && !strings.HasPrefix(cell, "00:") }
	return slices.ContainsFunc(cells, pastOne) && !slices.ContainsFunc(cells, func(cell string) bool { return !value.IsTimeOfDay(cell) })
}
