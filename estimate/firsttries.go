package estimate

// Try is a student's attempt at a task.
type Try struct {
	Task   int32
	Solved uint8 // 0 or 1
}

// AppendFirstTries appends a student's first try at each task, in the order of the log.
func (r *Responses) AppendFirstTries(tries []Try, student int) []Try {
	for _, response := range r.records.of(student) {
		if response.firstTries() == 1 {
			tries = append(tries, Try{response.task(), uint8(response.solved())})
		}
	}
	return tries
}
