package merge

import (
	"math/bits"

	"example.com/pipeline/ingest/internal/value"
)

// supersede leaves in the sorted order only the rows that stand. Rows can be the same attempt only within one second.
func (w *window) supersede(options *Options) {
	if w.areDistinct(w.order) {
		return
	}
	kept := w.order[:0]
	for from := 0; from < len(w.order); {
		nextSecond := (value.FloorDiv(w.Cores[w.order[from]].Start, value.Second) + 1) * value.Second
		end := from + 1
		for end < len(w.order) && w.Cores[w.order[end]].Start < nextSecond {
			end++
		}
		if run := w.order[from:end]; w.areDistinct(run) {
			kept = append(kept, run...)
		} else {
			kept = w.appendStanding(kept, run, options)
		}
		from = end
	}
	w.order = kept
}

// areDistinct is the quick answer for rows of one file, whose ids are absent or ascend.
func (w *window) areDistinct(run []int32) bool {
	for i := 1; i < len(run); i++ {
		before, id := w.Cores[run[i-1]].ID, w.Cores[run[i]].ID
		if w.sourceOf[run[i]] != w.sourceOf[run[0]] || (id <= before && (id != Absent || before != Absent)) {
			return false
		}
	}
	return true
}

// appendStanding may write over run as it goes.
func (w *window) appendStanding(kept, run []int32, options *Options) []int32 {
	w.dropped = resized(w.dropped, len(run))
	keyHasID := options.KeyHasID && !w.source(run[0]).HasClock
	w.table.index(w.Cores, run, keyHasID)
	anyTwins := false
	for i, row := range run {
		last := w.table.last(row)
		sameExport := w.source(last).Export == w.source(row).Export
		w.dropped[i] = !sameExport && !options.Separate
		anyTwins = anyTwins || (last != row && !w.dropped[i])
		if w.dropped[i] {
			w.tallies[w.sourceOf[row]].countRepeats(Repeat{w.source(last).Export, 1})
		} else if sameExport && w.sourceOf[last] != w.sourceOf[row] {
			w.tallies[w.sourceOf[row]].Echoed++
		}
	}
	if anyTwins {
		w.dropRepeatedIDs(run, options)
	}
	for i, row := range run {
		if w.dropped[i] {
			w.tallies[w.sourceOf[row]].Superseded++
		} else {
			kept = append(kept, row)
		}
	}
	return kept
}

// dropRepeatedIDs keeps the last of an export's rows that share their id as well. A later file may have a newer outcome,
// but in one file rows with two outcomes are two attempts.
func (w *window) dropRepeatedIDs(run []int32, options *Options) {
	w.table.index(w.Cores, run, true)
	var latest map[int32]int // by the last row, the place in run of the last with the other outcome
	for i, row := range run {
		last := w.table.last(row)
		if w.dropped[i] || last == row || w.Cores[row].ID == Absent || w.source(last).Export != w.source(row).Export {
			continue
		}
		if w.sourceOf[last] != w.sourceOf[row] || w.Cores[last].Solved == w.Cores[row].Solved {
			w.dropped[i] = true
			w.absorb(last, row, options)
			continue
		}
		if latest == nil {
			latest = map[int32]int{}
		}
		if earlier, seen := latest[last]; seen {
			w.dropped[earlier] = true
			w.absorb(row, run[earlier], options)
		}
		latest[last] = i
	}
}

// absorb keeps what a repeated row adds to the one that stands, such as another skill.
func (w *window) absorb(standing, repeated int32, options *Options) {
	for place, unite := range options.Unite {
		if column := w.Attributes[place]; len(column) > 0 {
			column[standing] = unite(column[standing], column[repeated])
		}
	}
}

// keyTable finds, among some rows, the last with the same student and task. It is filled once for each second that holds
// several rows, too often for a Go map.
type keyTable struct {
	cores  []Core
	withID bool
	slots  []int32 // row + 1
	shift  int
}

func (t *keyTable) index(cores []Core, rows []int32, withID bool) {
	size := bits.Len(uint(2 * len(rows)))
	t.cores, t.withID, t.slots, t.shift = cores, withID, resized(t.slots, 1<<size), 64-size
	for _, row := range rows {
		slot := t.slot(row)
		*slot = max(*slot, row+1)
	}
}

func (t *keyTable) last(row int32) int32 { return *t.slot(row) - 1 }

func (t *keyTable) slot(row int32) *int32 {
	const mixer = 0x9e3779b97f4a7c15
	core := &t.cores[row]
	hash := (uint64(core.Student)<<32 | uint64(core.Task)) * mixer
	if t.withID {
		hash = (hash ^ hash>>32 ^ uint64(core.ID)) * mixer
	}
	for at := int(hash >> t.shift); ; at = (at + 1) & (len(t.slots) - 1) {
		if t.slots[at] == 0 {
			return &t.slots[at]
		}
		if other := &t.cores[t.slots[at]-1]; other.Student == core.Student && other.Task == core.Task && (!t.withID || other.ID == core.ID) {
			return &t.slots[at]
		}
	}
}
