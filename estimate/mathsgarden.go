package estimate

import "example.com/pipeline/internal/prefetch"

// MathsGarden is the Elo updater of Klinkenberg, Straatemeier and van der Maas (2011): θ += K Σ r and b −= K Σ r over a
// batch's residuals r = solved − forecast.
func MathsGarden() Model {
	return Model{Name: "maths-garden", New: func(students, tasks int, settings Settings) Updater {
		return newElo(students, tasks, settings.MathsGarden)
	}}
}

// MathsGardenAdaptive is MathsGarden with rates that start high and fall with the count of responses.
func MathsGardenAdaptive() Model {
	return Model{Name: "maths-garden-adaptive", New: func(students, tasks int, settings Settings) Updater {
		return newElo(students, tasks, settings.MathsGardenAdaptive)
	}}
}

type elo struct {
	students, tasks       []rating
	forStudents, forTasks schedule
	deadline              float64 // in seconds, of the timed rule; otherwise 0
}

func newElo(students, tasks int, rates Rates) *elo {
	return &elo{
		students: make([]rating, students), tasks: make([]rating, tasks),
		forStudents: rates.forStudents(), forTasks: rates.forTasks(),
	}
}

func (e *elo) Update(attempts Attempts, batchSize int, forecasts []float64) {
	students, tasks, solved := attempts.required()
	ahead := prefetch.New(prefetch.By(e.students, students), prefetch.By(e.tasks, tasks))
	for from, i := 0, 0; i < len(students); i++ {
		ahead.At(i)
		student, task := &e.students[students[i]], &e.tasks[tasks[i]]
		against := exp(task.value - student.value)
		forecast := chance(against)
		if forecasts != nil {
			forecasts[i] = forecast
		}
		residual := float64(solved[i]) - forecast
		if e.deadline > 0 && attempts.Time != nil && attempts.Time[i] >= 0 {
			residual = timedScore(solved[i], float64(attempts.Time[i]), e.deadline) - expectedScore(student.value-task.value, against)
		}
		student.observe(residual, 1)
		task.observe(-residual, 1)
		if !batchEnds(from, i, batchSize, len(students)) {
			continue
		}
		for ; from <= i; from++ {
			e.students[students[from]].step(&e.forStudents)
			e.tasks[tasks[from]].step(&e.forTasks)
		}
	}
}

func (e *elo) Forecast(student, task int32) float64 {
	return chance(exp(e.Difficulty(task) - e.Ability(student)))
}

func (e *elo) Ability(student int32) float64 { return e.students[student].value }
func (e *elo) Difficulty(task int32) float64 { return e.tasks[task].value }

func (e *elo) SetRatings(abilities, difficulties []float64) {
	for student, ability := range abilities {
		e.students[student].value = startingRating(ability, e.forStudents.bound)
	}
	for task, difficulty := range difficulties {
		e.tasks[task].value = startingRating(difficulty, e.forTasks.bound)
	}
}

func (e *elo) StudentCount(student int32) float64 { return float64(e.students[student].seen) }
func (e *elo) TaskCount(task int32) float64       { return float64(e.tasks[task].seen) }

func (e *elo) SetCounts(students, tasks []float64) {
	for student, count := range students {
		e.students[student].seen = startingCount(count)
	}
	for task, count := range tasks {
		e.tasks[task].seen = startingCount(count)
	}
}
