package merge

import (
	"cmp"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// output builds the history's columns, one window after another.
type output struct {
	History
	options Options
	plan    plan
	// filling counts the windows that have places and have yet to write there.
	filling sync.WaitGroup
	// numbers holds each student's place in Students, plus one.
	numbers  []int32
	rowsSeen int
	// attributes has a column for each of options.Attributes.
	attributes [][]int32
}

func newOutput(plan plan, sources int, options Options) (*output, error) {
	o := &output{options: options, plan: plan, numbers: make([]int32, options.Students)}
	o.Tallies, o.attributes = make([]Tally, sources), make([][]int32, len(options.Attributes))
	// Weekly exports, which share a day at most, keep all their rows, and cumulative ones little over the fullest's.
	return o, o.resize(0, min(plan.rows, plan.surelyKept+plan.surelyKept/5))
}

// resize sets the length of all columns, moving them to the given capacity if they have less.
func (o *output) resize(length, capacity int) error {
	to := sizing{length, capacity, o.options.Allocate}
	err := cmp.Or(
		resize(&o.Student, true, to), resize(&o.Task, true, to), resize(&o.Solved, true, to),
		resize(&o.Start, o.options.Dates, to), resize(&o.Day, o.options.Dates, to),
		resize(&o.End, o.options.Ends, to), resize(&o.Time, o.options.Times, to))
	for i := range o.attributes {
		err = cmp.Or(err, resize(&o.attributes[i], true, to))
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
		o.filling.Wait() // the columns are about to move
		toCome := o.plan.rows - o.rowsSeen
		capacity += min(toCome, int(1.25*float64(toCome)*float64(length)/float64(o.rowsSeen))+length/4)
	}
	return o.resize(length, capacity)
}

// reserve gives a window's standing rows their places after those before, and numbers their students. Windows take turns at
// that, and then call fill side by side.
func (o *output) reserve(w *window) (fill func(), err error) {
	at := len(o.Student)
	if err := o.makeRoom(w); err != nil {
		return nil, err
	}
	students := o.Student[at:]
	for i, row := range w.order {
		student := w.Cores[row].Student
		if o.numbers[student] == 0 {
			o.Students = append(o.Students, student)
			o.numbers[student] = int32(len(o.Students))
		}
		students[i] = o.numbers[student] - 1
	}
	columns, attributes := o.Values, slices.Clone(o.attributes)
	o.filling.Add(1)
	return func() {
		defer o.filling.Done()
		w.writeTo(&columns, at)
		for i, place := range o.options.Attributes {
			gather(attributes[i][at:], w.Attributes[place], w.order, history.None)
		}
	}, nil
}

// writeTo writes the standing rows into the columns, from a place on.
func (w *window) writeTo(columns *history.Values, at int) {
	tasks, solved, starts, times := columns.Task[at:], columns.Solved[at:], onward(columns.Start, at), onward(columns.Time, at)
	for i, row := range w.order {
		core := &w.Cores[row]
		tasks[i], solved[i] = core.Task, core.Solved
		if starts != nil {
			starts[i] = arrow.Timestamp(core.Start)
		}
		if times != nil {
			times[i] = core.Time
		}
		w.tallies[w.sourceOf[row]].countKept(core)
	}
	copy(onward(columns.Day, at), w.days)
	if columns.End != nil {
		gather(columns.End[at:], w.Ends, w.order, Absent)
	}
}

// onward is the rest of a column that may be nil.
func onward[Element any](column []Element, at int) []Element { return column[min(at, len(column)):] }

func gather[To, From ~int32 | ~int64](to []To, column []From, order []int32, absent From) {
	for i, row := range order {
		to[i] = To(valueAt(column, row, absent))
	}
}
