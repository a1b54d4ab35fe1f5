package estimate

import (
	"slices"

	"example.com/pipeline/history"
)

// The flags of Attempts.Tries, which are the history's own.
const (
	FirstTry      = history.FirstTry
	SolvedBefore  = history.SolvedBefore
	LastTrySolved = history.LastTrySolved
)

// response is an attempt in four bytes: the task, the flags of the try and the outcome.
type response uint32

const (
	triesShift = 1
	taskShift  = 4
	triesMask  = FirstTry | SolvedBefore | LastTrySolved
	maxTasks   = 1 << (32 - taskShift)
)

func newResponse(task int32, tries, solved uint8) response {
	return response(task)<<taskShift | response(tries&triesMask)<<triesShift | response(solved)
}

func (r response) task() int32     { return int32(r >> taskShift) }
func (r response) tries() uint8    { return uint8(r>>triesShift) & triesMask }
func (r response) firstTries() int { return int(r.tries() & FirstTry) } // 1 or 0
func (r response) solved() uint32  { return uint32(r & 1) }

// records holds each student's responses side by side, in the order of the log.
type records struct {
	responses []response
	from, to  []int32 // by student
}

func (r records) of(student int) []response { return r.responses[r.from[student]:r.to[student]] }

// groupByStudent is a counting sort.
func groupByStudent(attempts Attempts, students int) records {
	from := make([]int32, students)
	for _, student := range attempts.Student {
		from[student]++
	}
	var total int32
	for student, count := range from {
		from[student] = total
		total += count
	}
	to, responses := slices.Clone(from), make([]response, total)
	for i, student := range attempts.Student {
		responses[to[student]] = newResponse(attempts.Task[i], attempts.Tries[i], attempts.Solved[i])
		to[student]++
	}
	return records{responses: responses, from: from, to: to}
}

// without drops the log's last attempts, whose students are given.
func (r records) without(students []int32) records {
	r.to = slices.Clone(r.to)
	for _, student := range students {
		r.to[student]--
	}
	return r
}

// firstTries returns the records without their retries. It copies them only if there are any.
func (r records) firstTries() records {
	n := 0
	for _, response := range r.responses {
		n += response.firstTries()
	}
	if n == len(r.responses) {
		return r
	}
	// Retries fall unpredictably, so they are overwritten rather than branched on, and the last needs a spare place.
	responses, bounds := make([]response, n+1), make([]int32, len(r.from)+1)
	n = 0
	for student := range r.from {
		for _, response := range r.of(student) {
			responses[n] = response
			n += response.firstTries()
		}
		bounds[student+1] = int32(n)
	}
	return records{responses: responses[:n], from: bounds[:len(r.from)], to: bounds[1:]}
}

// everyNth copies the records of a sample of the students.
func (r records) everyNth(n int) (sample records) {
	for student := 0; student < len(r.from); student += n {
		sample.from = append(sample.from, int32(len(sample.responses)))
		sample.responses = append(sample.responses, r.of(student)...)
		sample.to = append(sample.to, int32(len(sample.responses)))
	}
	return sample
}
