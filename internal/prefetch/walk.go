package prefetch

import (
	"math/bits"

	"example.com/pipeline/history"
)

// mostOfRecord is how much of a record is fetched. More would push the first items out of the nearest cache before they are used.
const mostOfRecord = 256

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
	if next := student + 1; len(w.lookups) > 0 && next < len(w.records.From) {
		from := int(w.records.From[next])
		fetch(w.lookups, from, min(int(w.records.To[next]), from+mostOfRecord))
	}
}

// Gather is Walk for a loop that reads the columns at each student's rows.
type Gather struct {
	attempts *history.Attempts
	lookups  []Lookup
}

// NewGather fetches nothing until it is given columns.
func NewGather(attempts *history.Attempts) *Gather { return &Gather{attempts: attempts} }

// ByRow adds a column, which may be nil.
func (g *Gather) ByRow[Item any](column []Item) *Gather {
	if lookup := By(column, []uint32(nil)); lookup.isNeeded() {
		g.lookups = append(g.lookups, lookup)
	}
	return g
}

// At is told each student that the loop comes to.
func (g *Gather) At(student int) {
	for i := range g.lookups {
		g.lookups[i].keys = g.attempts.OfStudent(student + 1)
	}
	fetch(g.lookups, 0, mostOfRecord)
}
