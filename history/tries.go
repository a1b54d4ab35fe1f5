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
	_, tries := sortByStudent(Values{Student: students, Task: tasks, Solved: solved})
	return tries
}

func (r Records) markTries(tasks int) {
	type nextTry struct {
		student int32
		flags   uint8
	}
	// Students come one after another, so each task needs to remember only the latest to try it.
	byTask := slices.Repeat([]nextTry{{student: None}}, tasks)
	for student := range int32(len(r.From)) {
		record := r.Of(int(student))
		for k, response := range record {
			next := &byTask[response.Task()]
			isNew := uint8(rowset.OneIf(next.student != student))
			flags := isNew*FirstTry + (1-isNew)*next.flags
			record[k], *next = response.withTries(flags), nextTry{student, flags&SolvedBefore | response.Solved()*(SolvedBefore|LastTrySolved)}
		}
	}
}

// copyTries puts the flags back into the order of a stretch of the log, given its students and the next place of each.
func (r *Records) copyTries(tries []uint8, students, next []int32) {
	responses := r.Responses
	for i, student := range students {
		tries[i] = responses[next[student]].Tries()
		next[student]++
	}
}
