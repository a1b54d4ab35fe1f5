package decode

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/value"
)

// Fullest is what is kept of the largest of some cumulative exports while the others are read. A row of theirs that it has
// byte for byte, as an attempt, needs no typing or merging, only counting.
type Fullest struct {
	decoded *Decoded
	// Both go by row. A row that is no attempt has no student.
	fingerprints []fingerprint
	outlines     []outline
	byHash       func() map[uint64]int32
}

type fingerprint struct {
	hash   uint64
	length int
}

func (p fingerprint) opens(text []byte) bool {
	return p.length <= len(text) && xxh3.Hash(text[:p.length]) == p.hash
}

// noteText leaves out a last row without its line end, with which a longer row may begin.
func (f *Fullest) noteText(index int, row []byte) {
	if index == cap(f.fingerprints) { // append would copy them five times over
		f.fingerprints = slices.Grow(f.fingerprints, 2*index)
	}
	if f.fingerprints = f.fingerprints[:index]; bytes.HasSuffix(row, []byte{'\n'}) {
		f.fingerprints = append(f.fingerprints, fingerprint{xxh3.Hash(row), len(row)})
	}
}

func (f *Fullest) noteRows(d *decoder) {
	f.outlines = slices.Grow(f.outlines, max(0, d.staged.Rows-len(f.outlines)))
	for row, fate := range d.fates {
		if f.outlines = append(f.outlines, d.outline(row)); fate != kept {
			f.outlines[len(f.outlines)-1].student = value.NoID
		}
	}
}

func (f *Fullest) finish(decoded *Decoded) {
	f.decoded, f.byHash = decoded, sync.OnceValue(func() map[uint64]int32 {
		rows := make(map[uint64]int32, len(f.fingerprints))
		for row, text := range f.fingerprints {
			rows[text.hash] = int32(row)
		}
		return rows
	})
}

// follower goes through the fullest export beside another, whose rows mostly come in the same order.
type follower struct {
	*Fullest
	*decoder
	// next is the row that is expected, and misses counts the times in a row that another came.
	next, misses int
	startDay     int32
	onStartDay   *int
}

func (f *Fullest) follow(d *decoder) *follower {
	d.RepeatsByDay = map[int32]*int{}
	return &follower{Fullest: f, decoder: d}
}

// pass accounts for the repeated attempts with which some text begins.
func (f *follower) pass(ahead []byte) (rows, length int) {
	for ; f.find(ahead[length:]) && f.outlines[f.next].student != value.NoID; f.next++ {
		attempt := f.outlines[f.next]
		f.noteAttempt(attempt)
		if day := merge.DayOf(attempt.start); f.onStartDay == nil || day != f.startDay {
			f.startDay, f.onStartDay = day, cmp.Or(f.RepeatsByDay[day], new(0))
			f.RepeatsByDay[day] = f.onStartDay
		}
		*f.onStartDay++
		rows, length = rows+1, length+f.fingerprints[f.next].length
	}
	f.next, f.Repeats = f.next+1, f.Repeats+rows
	return rows, length
}

// find moves to the row that some text opens with, if it can. The first few that differ are taken for changed ones, and not
// looked up. To read a repeat after all costs only time.
func (f *follower) find(text []byte) bool {
	const changedInARow = 3
	if f.next < len(f.fingerprints) && f.fingerprints[f.next].opens(text) {
		f.misses = 0
		return true
	}
	if f.misses++; f.misses <= changedInARow {
		return false
	}
	row, isThere := f.byHash()[xxh3.Hash(text[:bytes.IndexByte(text, '\n')+1])]
	if isThere {
		f.next = int(row)
	}
	return isThere
}

// lendEvidence lets the fullest export speak for the conventions of one whose rows it mostly has.
func (f *Fullest) lendEvidence(to *Decoded) {
	from := f.decoded
	to.Starts, to.Ends, to.Times, to.Timed, to.timesAreText = from.Starts, from.Ends, from.Times, from.Timed, from.timesAreText
	to.HasIDs, to.HasTextIDs = to.HasIDs || from.HasIDs, to.HasTextIDs || from.HasTextIDs
}
