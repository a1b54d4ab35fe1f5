package merge

import "slices"

// Tally is what became of a source's rows.
type Tally struct {
	Kept, Superseded, Later int
	// NoTime, LostEnds and Partial count among the kept rows.
	NoTime, LostEnds, Partial int
	// Withdrawn and Repeats count among the superseded.
	Withdrawn int
	Repeats   []Repeat
	// Echoed counts the rows whose student, task and start recur in a later file of the same export.
	Echoed int
}

// Repeat counts the rows that one newer export was the last to have.
type Repeat struct{ Export, Rows int }

func (t *Tally) countKept(row *Core) {
	t.Kept++
	if row.Time != row.Time {
		t.NoTime++
	}
	if row.LostEnd {
		t.LostEnds++
	}
	if row.Partial {
		t.Partial++
	}
}

func (t *Tally) countLeft(fate Fate) {
	if t.Superseded++; fate == Withdrawn {
		t.Withdrawn++
	}
}

func (t *Tally) countRepeats(repeat Repeat) {
	for i := range slices.Backward(t.Repeats) {
		if t.Repeats[i].Export == repeat.Export {
			t.Repeats[i].Rows += repeat.Rows
			return
		}
	}
	t.Repeats = append(t.Repeats, repeat)
}

// CountUnmerged counts, for a file of an export, rows that were left out of the merge as repeats.
func (t *Tally) CountUnmerged(repeat Repeat, export int) {
	if t.Superseded += repeat.Rows; repeat.Export == export {
		t.Echoed += repeat.Rows
	} else {
		t.countRepeats(repeat)
	}
}

// add adds what a window counted.
func (t *Tally) add(other Tally) {
	t.Kept, t.Later = t.Kept+other.Kept, t.Later+other.Later
	t.NoTime, t.LostEnds, t.Partial = t.NoTime+other.NoTime, t.LostEnds+other.LostEnds, t.Partial+other.Partial
	t.Superseded, t.Withdrawn, t.Echoed = t.Superseded+other.Superseded, t.Withdrawn+other.Withdrawn, t.Echoed+other.Echoed
	for _, repeat := range other.Repeats {
		t.countRepeats(repeat)
	}
}
