package prefetch

import (
	"math/bits"

	"example.com/pipeline/history"
)

// Walk keeps a student ahead of a loop that goes through the records in order, and to the items of their tasks.
type Walk struct {
	records history.Records
	lookups []Lookup
}

// NewWalk fetches nothing until it is given items.
func NewWalk(records history.Records) *Walk { return &Walk{records: records} }

// ByTask adds items that go by task.
func (w *Walk) ByTask[Item any](items []Item) *Walk {
	belowTask := uintptr(bits.LeadingZeros32(history.MaxTasks - 1))
	if lookup := Shifted(items, w.records.Responses, belowTask); lookup.isNeeded() {
		w.lookups = append(w.lookups, lookup)
	}
	return w
}

// At is told each student that the loop comes to.
func (w *Walk) At(student int) {
	// More would push the first out of the nearest cache before they are used.
	const most = 256
	if next := student + 1; len(w.lookups) > 0 && next < len(w.records.From) {
		from := int(w.records.From[next])
		fetch(w.lookups, from, min(int(w.records.To[next]), from+most))
	}
}
