package estimate

import (
	"math"
	"slices"

	"example.com/pipeline/internal/prefetch"
)

// Prowise is the paired updater of Prowise Learn (Vermeiren et al., 2025). Abilities move as in MathsGarden, from the
// mean ability so far. Each pair of a student's consecutive first tries moves κ = ½ K (r_now − r_prev) of difficulty
// from the later task to the earlier, so the sum of difficulties never changes.
//
// In a course, pairs join only neighbours, and difficulty has to travel from task to task. So a task's K decays slowly while
// it meets the same few others, and the forecasts and Difficulty use running averages, which take out the noise of that.
func Prowise() Model {
	const count = "the first tries, each counting a tenth where the task before it was one of its usual neighbours"
	return Model{Name: "prowise", Paired: true, TasksCountBy: count, New: func(students, tasks int, settings Settings) Updater {
		return &prowise{
			students: make([]pairingStudent, students), tasks: make([]pairedTask, tasks),
			forStudents: settings.Prowise.forStudents(), forTasks: settings.Prowise.forTasks(), averages: newAverages(settings.Prowise),
		}
	}}
}

type prowise struct {
	students              []pairingStudent
	tasks                 []pairedTask
	averages              averages
	forStudents, forTasks schedule
	pairs                 []pair // of the open batch
	// The students who have a rating of their own, and the sum of those ratings.
	rated, abilitySum float64
}

type pairingStudent struct {
	rating
	lastTask   int32 // of the latest first try, if hasLast
	lastSolved uint8
	hasLast    bool
	lastIsOpen bool // that try is in the open batch
	rated      bool
}

type pairedTask struct {
	averagedRating
	// neighbours holds the latest different tasks that came before it, plus 2 so that None is not an empty place.
	neighbours [8]int32
}

// weigh gives what a first try after some task, or None, counts towards the decay of the rate.
func (t *pairedTask) weigh(previous int32) float32 {
	const afterNeighbour = 0.1
	if slices.Contains(t.neighbours[:], previous+2) {
		return afterNeighbour
	}
	copy(t.neighbours[1:], t.neighbours[:])
	t.neighbours[0] = previous + 2
	return 1
}

type pair struct {
	now, previous int32
	gap           float64 // r_now − r_prev
}

func (p *prowise) Update(attempts Attempts, batchSize int, forecasts []float64) {
	students, tasks, solved := attempts.required()
	ahead := prefetch.New(prefetch.By(p.students, students), prefetch.By(p.tasks, tasks))
	for from, i := 0, 0; i < len(students); i++ {
		ahead.At(i)
		student, task := &p.students[students[i]], &p.tasks[tasks[i]]
		if !student.rated {
			p.rate(student, p.meanAbility())
		}
		forecast := chance(exp(p.averages.of(&task.averagedRating) - student.value))
		if forecasts != nil {
			forecasts[i] = forecast
		}
		student.observe(float64(solved[i])-forecast, 1)
		if triesAt(attempts.Tries, i)&FirstTry != 0 {
			p.pairUp(student, tasks[i], solved[i])
		}
		if !batchEnds(from, i, batchSize, len(students)) {
			continue
		}
		if len(p.pairs) > 0 {
			p.stepPairs()
		}
		for ; from <= i; from++ {
			student := &p.students[students[from]]
			before := student.value
			student.step(&p.forStudents)
			p.abilitySum += student.value - before
			student.lastIsOpen, p.tasks[tasks[from]].pending = false, 0
		}
	}
}

// pairUp takes both residuals at the student's present ability, so that its error cancels.
func (p *prowise) pairUp(student *pairingStudent, task int32, solved uint8) {
	residual := func(task int32, solved uint8) float64 {
		return float64(solved) - chance(exp(p.tasks[task].value-student.value))
	}
	previous, now := int32(None), &p.tasks[task]
	if student.hasLast {
		previous = student.lastTask
		p.pairs = append(p.pairs, pair{now: task, previous: previous, gap: residual(task, solved) - residual(previous, student.lastSolved)})
		if !student.lastIsOpen {
			p.tasks[previous].pending++ // a response carried into the batch counts towards its 2/n
		}
	}
	now.observe(0, now.weigh(previous))
	now.responses++
	student.lastTask, student.lastSolved, student.hasLast, student.lastIsOpen = task, solved, true, true
}

func (p *prowise) stepPairs() {
	for _, pair := range p.pairs {
		now, previous := &p.tasks[pair.now], &p.tasks[pair.previous]
		// The rate falls with both counts, so this is the smaller of the two tasks' rates.
		slower := rating{seen: max(now.seen, previous.seen), pending: max(now.pending, previous.pending)}
		kappa := 0.5 * p.forTasks.rate(&slower) * pair.gap
		// Shortening κ, rather than cutting a rating, keeps the sum.
		bound := p.forTasks.bound
		if moved := now.value - kappa; moved*moved > bound*bound {
			kappa = now.value - clamp(moved, bound)
		}
		if moved := previous.value + kappa; moved*moved > bound*bound {
			kappa = clamp(moved, bound) - previous.value
		}
		now.value -= kappa
		previous.value += kappa
	}
	for _, pair := range p.pairs {
		p.averages.follow(&p.tasks[pair.now].averagedRating)
		p.averages.follow(&p.tasks[pair.previous].averagedRating)
	}
	p.averages.balance()
	p.pairs = p.pairs[:0]
}

func (p *prowise) rate(student *pairingStudent, ability float64) {
	student.value, student.rated = ability, true
	p.rated++
	p.abilitySum += ability
}

func (p *prowise) meanAbility() float64 { return p.abilitySum / max(p.rated, 1) }

func (p *prowise) Forecast(student, task int32) float64 {
	return chance(exp(p.Difficulty(task) - p.Ability(student)))
}

func (p *prowise) Ability(student int32) float64 {
	if !p.students[student].rated {
		return p.meanAbility()
	}
	return p.students[student].value
}

func (p *prowise) Difficulty(task int32) float64 { return p.averages.of(&p.tasks[task].averagedRating) }

func (p *prowise) SetRatings(abilities, difficulties []float64) {
	for student, ability := range abilities {
		p.rate(&p.students[student], startingRating(ability, p.forStudents.bound))
	}
	for task, difficulty := range difficulties {
		p.tasks[task].value = startingRating(difficulty, p.forTasks.bound)
		p.tasks[task].average = p.tasks[task].value
	}
}

func (p *prowise) StudentCount(student int32) float64 { return float64(p.students[student].seen) }
func (p *prowise) TaskCount(task int32) float64       { return float64(p.tasks[task].seen) }

func (p *prowise) SetCounts(students, tasks []float64) {
	for i, count := range students {
		student := &p.students[i]
		student.seen = startingCount(count)
		if math.IsNaN(count) && student.rated { // a newcomer, who is to start at the mean
			p.rated, p.abilitySum, student.rated = p.rated-1, p.abilitySum-student.value, false
		}
	}
	for task, count := range tasks {
		p.tasks[task].seen, p.tasks[task].responses = startingCount(count), startingCount(count)
	}
}
