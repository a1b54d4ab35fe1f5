package estimate

import "slices"

// The bits that place an attempt among the same student's tries at the same task.
const (
	FirstTry      uint8 = 1 << iota // the student had not tried the task
	SolvedBefore                    // an earlier try was solved
	LastTrySolved                   // the try just before was solved
)

// response is an attempt in four bytes: the task, the three try bits and the outcome.
type response uint32

const (
	taskShift = 4
	maxTasks  = 1 << (32 - taskShift)
)

func (r response) task() int32    { return int32(r >> taskShift) }
func (r response) tries() uint8   { return uint8(r>>1) & 7 }
func (r response) first() int     { return int(r >> 1 & response(FirstTry)) }
func (r response) solved() uint32 { return uint32(r & 1) }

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
		responses[to[student]] = response(attempts.Task[i])<<taskShift | response(attempts.Solved[i])
		to[student]++
	}
	return records{responses: responses, from: from, to: to}
}

// markTries fills in the try bits, and returns them in the order of the log, whose student column is given.
func (r records) markTries(students []int32, tasks int) []uint8 {
	type lastTry struct {
		by   int32 // the student + 1, so that nothing needs clearing between students
		next uint8 // the bits of that student's next try
	}
	last := make([]lastTry, tasks)
	for student := range r.from {
		record, stamp := r.of(student), int32(student+1)
		for k, response := range record {
			try := &last[response.task()]
			bits := try.next
			if try.by != stamp {
				bits = FirstTry
			}
			record[k] = response.withTries(bits)
			*try = lastTry{by: stamp, next: bits&SolvedBefore | uint8(response.solved())*(SolvedBefore|LastTrySolved)}
		}
	}
	tries, cursor := make([]uint8, len(students)), slices.Clone(r.from)
	for i, student := range students {
		tries[i] = r.responses[cursor[student]].tries()
		cursor[student]++
	}
	return tries
}

func (r response) withTries(bits uint8) response { return r | response(bits)<<1 }

// without drops the log's last attempts, whose students are given.
func (r records) without(students []int32) records {
	r.to = slices.Clone(r.to)
	for _, student := range students {
		r.to[student]--
	}
	return r
}
