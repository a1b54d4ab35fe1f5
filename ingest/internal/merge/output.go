package merge

import (
	"cmp"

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

func newOutput(plan plan, sources int, options Options) (*output, error) {
	o := &output{options: options, plan: plan, zone: value.NewZone(options.Zone), numbers: make([]int32, options.Students)}
	o.Tallies, o.attributes = make([]Tally, sources), make([][]int32, len(options.Attributes))
	// Weekly exports, which share a day at most, keep all their rows, and cumulative ones little over the fullest's.
	return o, o.resize(0, min(plan.rows, plan.surelyKept+plan.surelyKept/5))
}

// resize sets the length of all columns, moving them to the given capacity if they have less.
func (o *output) resize(length, capacity int) error {
	required, optional := sizing{length, capacity, nil}, sizing{length, capacity, o.options.Allocate}
	err := cmp.Or(
		resize(&o.Student, true, required), resize(&o.Task, true, required), resize(&o.Solved, true, required),
		resize(&o.Start, o.options.Dates, optional), resize(&o.Day, o.options.Dates, optional),
		resize(&o.End, o.options.Ends, optional), resize(&o.Time, o.options.Times, optional))
	for i := range o.attributes {
		err = cmp.Or(err, resize(&o.attributes[i], true, optional))
	}
	return err
}

func (o *output) finish() *History {
	o.Attributes = map[history.Attribute][]int32{}
	for i, place := range o.options.Attributes {
		o.Attributes[history.Attributes[place].Role] = o.attributes[i]
	}
	return &o.History
}

type sizing struct {
	length, capacity int
	allocate         history.Allocate
}

func resize[Element arrow.FixedWidthType](column *[]Element, wanted bool, to sizing) error {
	if !wanted {
		return nil
	}
	if cap(*column) < to.capacity {
		larger, err := history.MakeColumn[Element](to.allocate, to.capacity)
		if err != nil {
			return err
		}
		*column = append(larger, *column...)
	}
	*column = (*column)[:to.length]
	return nil
}

// makeRoom expects the rows to come to be kept about as often as those so far, since growing by steps would need the
// history's memory twice.
func (o *output) makeRoom(w *window) error {
	o.rowsSeen += len(w.Cores)
	length := len(o.Student) + len(w.order)
	capacity := length
	if length > cap(o.Student) {
		toCome := o.plan.rows - o.rowsSeen
		capacity += min(toCome, int(1.25*float64(toCome)*float64(length)/float64(o.rowsSeen))+length/4)
	}
	return o.resize(length, capacity)
}

func (o *output) append(w *window) error {
	at := len(o.Student)
	if err := o.makeRoom(w); err != nil {
		return err
	}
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
	return o.resize(at, at)
}

func set[Element any](column []Element, at int, element Element) {
	if column != nil {
		column[at] = element
	}
}
