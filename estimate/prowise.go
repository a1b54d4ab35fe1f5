package estimate

// Prowise is the paired updater of Prowise Learn (Vermeiren et al., 2025). Abilities move as in MathsGarden, from the
// mean ability so far. Each pair of a student's consecutive first tries moves κ = ½ K (r_now − r_prev) of difficulty
// from the later task to the earlier, so the sum of difficulties never changes.
func Prowise() Model {
	return Model{Name: "prowise", Paired: true, New: func(students, tasks int, settings Settings) Updater {
		return &prowise{
			students: make([]pairingStudent, students), tasks: make([]rating, tasks),
			forStudents: settings.Prowise.forStudents(), forTasks: settings.Prowise.forTasks(),
		}
	}}
}

type prowise struct {
	students              []pairingStudent
	tasks                 []rating
	forStudents, forTasks schedule
	pairs                 []pair // of the open batch
	// The students who have a rating of their own, and the sum of those ratings.
	rated, abilitySum float64
}

type pairingStudent struct {
	rating
	lastResidual float64 // of the latest first try, if hasLast
	lastTask     int32
	hasLast      bool
	lastIsOpen   bool // that try is in the open batch
	rated        bool
}

type pair struct {
	now, previous int32
	gap           float64 // r_now − r_prev
}

func (p *prowise) Update(attempts Attempts, batchSize int, forecasts []float64) {
	students, tasks, solved := attempts.required()
	for from, i := 0, 0; i < len(students); i++ {
		student, task := &p.students[students[i]], &p.tasks[tasks[i]]
		if !student.rated {
			p.rate(student, p.meanAbility())
		}
		forecast := chance(exp(task.value - student.value))
		if forecasts != nil {
			forecasts[i] = forecast
		}
		residual := float64(solved[i]) - forecast
		student.observe(residual, 1)
		if triesAt(attempts.Tries, i)&FirstTry != 0 {
			p.pairUp(student, tasks[i], residual)
		}
		if !batchEnds(from, i, batchSize, len(students)) {
			continue
		}
		p.stepPairs()
		for ; from <= i; from++ {
			student := &p.students[students[from]]
			before := student.value
			student.step(&p.forStudents)
			p.abilitySum += student.value - before
			student.lastIsOpen, p.tasks[tasks[from]].pending = false, 0
		}
	}
}

func (p *prowise) pairUp(student *pairingStudent, task int32, residual float64) {
	p.tasks[task].observe(0, 1)
	if student.hasLast {
		p.pairs = append(p.pairs, pair{now: task, previous: student.lastTask, gap: residual - student.lastResidual})
		if !student.lastIsOpen {
			p.tasks[student.lastTask].pending++ // a response carried into the batch counts towards its 2/n
		}
	}
	student.lastTask, student.lastResidual, student.hasLast, student.lastIsOpen = task, residual, true, true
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
		p.tasks[pair.previous].pending = 0
	}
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

func (p *prowise) Difficulty(task int32) float64 { return p.tasks[task].value }

func (p *prowise) SetRatings(abilities, difficulties []float64) {
	for student, ability := range abilities {
		p.rate(&p.students[student], startingRating(ability, p.forStudents.bound))
	}
	for task, difficulty := range difficulties {
		p.tasks[task].value = startingRating(difficulty, p.forTasks.bound)
	}
}
