package estimate

import "slices"

// Try is a student's attempt at a task.
type Try struct {
	Task   int32
	Solved uint8 // 0 or 1
}

// AppendFirstTries appends a student's first try at each task, in the order of the log.
func (r *Responses) AppendFirstTries(tries []Try, student int) []Try {
	record, n := r.records.Of(student), len(tries)
	tries = slices.Grow(tries, len(record))[:n+len(record)]
	for _, response := range record { // a retry is overwritten, since a branch on it can't be predicted
		tries[n] = Try{response.Task(), response.Solved()}
		n += oneIfFirst(response)
	}
	return tries[:n]
}
