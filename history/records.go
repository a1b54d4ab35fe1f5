package history

import "slices"

// Response is an attempt in four bytes: the task, the flags of the try and the outcome.
type Response uint32

const (
	triesShift = 1
	taskShift  = 4
	triesMask  = FirstTry | SolvedBefore | LastTrySolved
	// MaxTasks is how many a Response tells apart.
	MaxTasks = 1 << (32 - taskShift)
)

// Task is an index into Catalogue.Tasks.
func (r Response) Task() int32 { return int32(r >> taskShift) }

// Tries holds FirstTry, SolvedBefore and LastTrySolved.
func (r Response) Tries() uint8 { return uint8(r>>triesShift) & triesMask }

// Solved is 0 or 1.
func (r Response) Solved() uint8 { return uint8(r & 1) }

func (r Response) withTries(tries uint8) Response { return r | Response(tries&triesMask)<<triesShift }

// Records holds each student's responses side by side, in the order of the log. In the columns they lie far apart, and each would
// be a wait for memory.
type Records struct {
	Responses []Response
	// From and To go by student, and may end with the last who has any responses.
	From, To []int32
}

// NewRecords sorts attempts by counting. Where their Tries is nil, they are taken for a whole history.
func NewRecords(v Values) Records {
	from := make([]int32, indexCount(v.Student))
	for _, student := range v.Student {
		from[student]++
	}
	var total int32
	for student, count := range from {
		from[student] = total
		total += count
	}
	to, responses, tasks, solved := slices.Clone(from), make([]Response, total), v.Task, v.Solved
	for i, student := range v.Student {
		response := Response(tasks[i])<<taskShift | Response(solved[i])
		if v.Tries != nil {
			response = response.withTries(v.Tries[i])
		}
		responses[to[student]] = response
		to[student]++
	}
	records := Records{responses, from, to}
	if v.Tries == nil {
		records.markTries(indexCount(tasks))
	}
	return records
}

// Of gives a student's record. Callers must not change it.
func (r *Records) Of(student int) []Response {
	if student >= len(r.From) {
		return nil
	}
	return r.Responses[r.From[student]:r.To[student]]
}

// without drops the log's last attempts, whose students are given.
func (r Records) without(students []int32) Records {
	r.To = slices.Clone(r.To)
	for _, student := range students {
		r.To[student]--
	}
	return r
}
