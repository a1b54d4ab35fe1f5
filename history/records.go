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
	records, _ := sortByStudent(v)
	return records
}

// sortByStudent also gives the attempts' Tries. All the figures wait for it, so it works on several cores.
func sortByStudent(v Values) (records Records, tries []uint8) {
	stretches := cutByCores(len(v.Student))
	records, starts := layOut(v.Student, stretches)
	sideBySide(stretches, func(i int, stretch run) { records.put(&v, stretch, slices.Clone(starts[i])) })
	if v.Tries != nil {
		return records, v.Tries
	}
	tasks := indexCount(v.Task)
	sideBySide(stretches, func(_ int, places run) { records.beginningIn(places).markTries(tasks) })
	tries = make([]uint8, len(v.Student))
	sideBySide(stretches, func(i int, stretch run) {
		records.copyTries(tries[stretch.from:stretch.to], v.Student[stretch.from:stretch.to], starts[i])
	})
	return records, tries
}

// layOut makes blank records. It also says, by stretch of the log and by student, where that stretch's responses begin.
func layOut(students []int32, stretches []run) (records Records, starts [][]int32) {
	count := indexCount(students)
	starts = make([][]int32, len(stretches))
	sideBySide(stretches, func(i int, stretch run) {
		sizes := make([]int32, count)
		for _, student := range students[stretch.from:stretch.to] {
			sizes[student]++
		}
		starts[i] = sizes
	})
	bounds := make([]int32, count+1)
	for student := range count {
		end := bounds[student]
		for _, sizes := range starts {
			sizes[student], end = end, end+sizes[student]
		}
		bounds[student+1] = end
	}
	return Records{make([]Response, len(students)), bounds[:count], bounds[1:]}, starts
}

// put fills in a stretch of the log, given each student's next place.
func (r *Records) put(v *Values, stretch run, next []int32) {
	responses, students, tasks, solved, tries := r.Responses, v.Student, v.Task, v.Solved, v.Tries
	for i := stretch.from; i < stretch.to; i++ {
		response := Response(tasks[i])<<taskShift | Response(solved[i])
		if tries != nil {
			response = response.withTries(tries[i])
		}
		place := &next[students[i]]
		responses[*place] = response
		*place++
	}
}

// beginningIn gives the records that begin among some places.
func (r *Records) beginningIn(places run) Records {
	first, _ := slices.BinarySearch(r.From, places.from)
	end, _ := slices.BinarySearch(r.From, places.to)
	return Records{r.Responses, r.From[first:end], r.To[first:end]}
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
