package merge

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
)

// output builds the history's columns, one window after another.
type output struct {
	History
	options Options
	plan    plan
	zone    value.Zone
	// numbers holds each student's place in Students, plus one.
	numbers  []int32
	rowsSeen int
	// attributes has a column for each of options.Attributes.
	attributes [][]int32
}

func newOutput(plan plan, sources int, options Options) *output {
	o := &output{options: options, plan: plan, zone: value.NewZone(options.Zone), numbers: make([]int32, options.Students)}
	o.Tallies, o.attributes = make([]Tally, sources), make([][]int32, len(options.Attributes))
	// Weekly exports, which share a day at most, keep all their rows, and cumulative ones little over the fullest's.
	o.resize(0, min(plan.rows, plan.surelyKept+plan.surelyKept/5))
	return o
}

// resize sets the length of all columns, moving them to the given capacity if they have less.
func (o *output) resize(length, capacity int) {
	resize(&o.Student, true, length, capacity)
	resize(&o.Task, true, length, capacity)
	resize(&o.Solved, true, length, capacity)
	resize(&o.Start, o.options.Dates, length, capacity)
	resize(&o.Day, o.options.Dates, length, capacity)
	resize(&o.End, o.options.Ends, length, capacity)
	resize(&o.Time, o.options.Times, length, capacity)
	for i := range o.attributes {
		resize(&o.attributes[i], true, length, capacity)
	}
}

func (o *output) finish() *History {
	o.Attributes = map[history.Attribute][]int32{}
	for i, place := range o.options.Attributes {
		o.Attributes[history.Attributes[place].Role] = o.attributes[i]
	}
	return &o.History
}

func resize[Element any](column *[]Element, wanted bool, length, capacity int) {
	if !wanted {
		return
	}
	if cap(*column) < capacity {
		*column = append(make([]Element, 0, capacity), *column...)
	}
	*column = (*column)[:length]
}

// makeRoom expects the rows to come to be kept about as often as those so far, since growing by steps would need the
// history's memory twice.
func (o *output) makeRoom(w *window) {
	o.rowsSeen += len(w.Cores)
	length := len(o.Student) + len(w.order)
	capacity := length
	if length > cap(o.Student) {
		toCome := o.plan.rows - o.rowsSeen
		capacity += min(toCome, int(1.25*float64(toCome)*float64(length)/float64(o.rowsSeen))+length/4)
	}
	o.resize(length, capacity)
}

func (o *output) append(w *window) {
	at := len(o.Student)
	o.makeRoom(w)
	for _, row := range w.order {
		core, end, tally := &w.Cores[row], valueAt(w.Ends, row, Absent), &o.Tallies[w.sourceOf[row]]
		if o.options.Dates {
			day := o.zone.Day(max(core.Start, end))
			if day > o.options.LastDay {
				tally.Later++
				continue
			}
			o.Start[at], o.Day[at] = arrow.Timestamp(core.Start), arrow.Date32(day)
		}
		if o.numbers[core.Student] == 0 {
			o.Students = append(o.Students, core.Student)
			o.numbers[core.Student] = int32(len(o.Students))
		}
		o.Student[at], o.Task[at], o.Solved[at] = o.numbers[core.Student]-1, core.Task, core.Solved
		set(o.Time, at, core.Time)
		set(o.End, at, arrow.Timestamp(end))
		for i, place := range o.options.Attributes {
			o.attributes[i][at] = valueAt(w.Attributes[place], row, history.None)
		}
		tally.countKept(core)
		at++
	}
	o.resize(at, at)
}

func set[Element any](column []Element, at int, element Element) {
	if column != nil {
		column[at] = element
	}
}
