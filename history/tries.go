package history

import (
	"slices"

	"example.com/pipeline/internal/grouping"
)

// The flags that say how an attempt stands to the same student's earlier attempts at its task.
const (
	FirstTry      uint8 = 1 << iota // the student had not tried the task
	SolvedBefore                    // an earlier try was solved
	LastTrySolved                   // the try just before was solved
)

// IsFirstTry reports whether the student had not tried the attempt's task before.
func (v *Values) IsFirstTry(attempt int) bool { return v.Tries[attempt]&FirstTry != 0 }

// MarkTries returns the flags of each attempt of a whole history, given its columns in order.
func MarkTries(students, tasks []int32, solved []uint8) []uint8 {
	tries := make([]uint8, len(students))
	if len(students) == 0 {
		return tries
	}
	type nextTry struct {
		student int
		flags   uint8
	}
	// Students come one after another, so each task needs to remember only the latest to try it.
	byStudent := grouping.Rows(int(slices.Max(students))+1, students)
	byTask := slices.Repeat([]nextTry{{student: None}}, int(slices.Max(tasks))+1)
	for student := range byStudent.Len() {
		for _, i := range byStudent.Of(student) {
			next := &byTask[tasks[i]]
			flags := next.flags
			if next.student != student {
				flags = FirstTry
			}
			tries[i] = flags
			*next = nextTry{student, flags&SolvedBefore | solved[i]*(SolvedBefore|LastTrySolved)}
		}
	}
	return tries
}
