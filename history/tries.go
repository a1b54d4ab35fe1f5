package history

import (
	"slices"

	"example.com/pipeline/internal/rowset"
)

// The flags that say how an attempt stands to the same student's earlier attempts at its task. FirstTry is the lowest bit, so
// that loops can count and multiply by it.
const (
	FirstTry      uint8 = 1 << iota // the student had not tried the task
	SolvedBefore                    // an earlier try was solved
	LastTrySolved                   // the try just before was solved
)

// IsFirstTry reports whether the student had not tried the attempt's task before.
func (v *Values) IsFirstTry(attempt int) bool { return v.Tries[attempt]&FirstTry != 0 }

// FirstTries marks them all.
func (v *Values) FirstTries() rowset.Set { return rowset.Flagged(v.Tries) }

// MarkTries returns the flags of each attempt of a whole history, given its columns in order.
func MarkTries(students, tasks []int32, solved []uint8) []uint8 {
	return markTries(indexByStudent(students), tasks, solved)
}

func markTries(rowsOf func(student int) []uint32, tasks []int32, solved []uint8) []uint8 {
	type nextTry struct {
		student int32
		flags   uint8
	}
	// Students come one after another, so each task needs to remember only the latest to try it.
	tries, byTask := make([]uint8, len(tasks)), slices.Repeat([]nextTry{{student: None}}, indexCount(tasks))
	for student, left := int32(0), len(tasks); left > 0; student++ {
		rows := rowsOf(int(student))
		for _, i := range rows {
			next, isNew := &byTask[tasks[i]], uint8(rowset.OneIf(byTask[tasks[i]].student != student))
			flags := isNew*FirstTry + (1-isNew)*next.flags
			tries[i], *next = flags, nextTry{student, flags&SolvedBefore | solved[i]*(SolvedBefore|LastTrySolved)}
		}
		left -= len(rows)
	}
	return tries
}
