package decode

import (
	"cmp"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/value"
)

// Fullest is what is kept of the largest of some cumulative exports while the others are read. A row of theirs that it has
// byte for byte, as an attempt, needs no typing or merging, only counting.
type Fullest struct {
	decoded *Decoded
	// Both go by row. A row that is no attempt has no student.
	hashes   []uint64
	outlines []outline
	byHash   map[uint64]int32
}

func (f *Fullest) noteText(row []byte) bool {
	f.hashes = append(f.hashes, xxh3.Hash(row))
	return true
}

func (f *Fullest) noteRows(d *decoder) {
	for row, fate := range d.fates {
		if f.outlines = append(f.outlines, d.outline(row)); fate != kept {
			f.outlines[len(f.outlines)-1].student = value.NoID
		}
	}
}

func (f *Fullest) finish(decoded *Decoded) {
	f.decoded, f.byHash = decoded, make(map[uint64]int32, len(f.hashes))
	for row, hash := range f.hashes {
		f.byHash[hash] = int32(row)
	}
}

// countRepeats gives a sieve that accounts in d for the rows that it drops.
func (f *Fullest) countRepeats(d *decoder) func(row []byte) (wanted bool) {
	next := 0 // the rows mostly come in the same order, which spares the map
	var day int32
	var onDay *int
	d.RepeatsByDay = map[int32]*int{}
	return func(text []byte) bool {
		row, hash := next, xxh3.Hash(text)
		if row >= len(f.hashes) || f.hashes[row] != hash {
			found, isThere := f.byHash[hash]
			if row = int(found); !isThere {
				next++
				return true
			}
		}
		attempt := f.outlines[row]
		if next = row + 1; attempt.student == value.NoID {
			return true
		}
		d.noteAttempt(attempt)
		if start := merge.DayOf(attempt.start); onDay == nil || start != day {
			day, onDay = start, cmp.Or(d.RepeatsByDay[start], new(0))
			d.RepeatsByDay[day] = onDay
		}
		*onDay++
		d.Repeats++
		return false
	}
}

// lendEvidence lets the fullest export speak for the conventions of one whose rows it mostly has.
func (f *Fullest) lendEvidence(to *Decoded) {
	from := f.decoded
	to.Starts, to.Ends, to.Times, to.Timed, to.timesAreText = from.Starts, from.Ends, from.Times, from.Timed, from.timesAreText
	to.HasIDs, to.HasTextIDs = to.HasIDs || from.HasIDs, to.HasTextIDs || from.HasTextIDs
}
