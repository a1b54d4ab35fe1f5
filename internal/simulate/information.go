package simulate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/pipeline/estimate"
)

func updaterNames() []string {
	var names []string
	for _, model := range estimate.Models() {
		names = append(names, model.Name)
	}
	return names
}

// ladder is the tasks in order of an updater's ratings.
type ladder struct {
	tasks   []int32
	ratings []float64
}

// newLadder starts in a random order, which decides among equal ratings.
func newLadder(tasks int, random *rand.Rand) *ladder {
	l := &ladder{ratings: make([]float64, tasks)}
	for _, task := range random.Perm(tasks) {
		l.tasks = append(l.tasks, int32(task))
	}
	return l
}

func (l *ladder) sort(updater estimate.Updater) {
	for _, task := range l.tasks {
		l.ratings[task] = updater.Difficulty(task)
	}
	slices.SortFunc(l.tasks, func(a, b int32) int { return cmp.Compare(l.ratings[a], l.ratings[b]) })
	for rung, task := range l.tasks {
		l.ratings[rung] = updater.Difficulty(task)
	}
}

// nearest returns the unseen task rated closest to an ability, which under the Rasch model is the most informative.
func (l *ladder) nearest(ability float64, seen *taskSet) int {
	above, _ := slices.BinarySearch(l.ratings, ability)
	below := above - 1
	for above < len(l.tasks) && seen.has(int(l.tasks[above])) {
		above++
	}
	for below >= 0 && seen.has(int(l.tasks[below])) {
		below--
	}
	if above == len(l.tasks) || below >= 0 && ability-l.ratings[below] < l.ratings[above]-ability {
		return int(l.tasks[below])
	}
	return int(l.tasks[above])
}

// sortEvery is the responses a task between sorts of the ladder, which keeps the cost of an attempt nearly constant.
const sortEvery = 4

// information selects by maximum information under an online updater.
type information struct {
	updater estimate.Updater
	ladder  *ladder
	opening shuffle
	// slots is the updater's room for students: far more than are expected, since their number is only approximate.
	slots   int32
	updates int
	one     estimate.Attempts
}

func newInformation(o Options, random *rand.Rand) *information {
	model := estimate.Models()[slices.Index(updaterNames(), o.Updater)]
	slots := min(o.Attempts, 2*o.Students+100)
	return &information{
		updater: model.New(slots, o.Tasks, estimate.DefaultSettings()), ladder: newLadder(o.Tasks, random), slots: int32(slots),
		opening: shuffle{tasks: o.Tasks, random: random},
		one:     estimate.Attempts{Student: []int32{0}, Task: []int32{0}, Solved: []uint8{0}, Tries: []uint8{0}},
	}
}

func (q *information) next(s *student) int {
	if q.updates < sortEvery*len(q.ladder.tasks) { // all ratings still tie on the ladder
		return q.opening.next(s)
	}
	return q.ladder.nearest(q.updater.Ability(s.number%q.slots), &s.seen)
}

func (q *information) record(s *student, a attempt) {
	tasks := len(q.ladder.tasks)
	q.one.Student[0], q.one.Task[0], q.one.Solved[0], q.one.Tries[0] = s.number%q.slots, a.task, a.outcome(), estimate.FirstTry
	if s.seen.has(int(a.task)) {
		q.one.Tries[0] = 0
	}
	q.updater.Update(q.one, 1, nil)
	s.seen.add(int(a.task), tasks)
	if q.updates++; q.updates%(sortEvery*tasks) == 0 {
		q.ladder.sort(q.updater)
	}
}
