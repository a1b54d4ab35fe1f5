package estimate

import "example.com/pipeline/internal/prefetch"

// RecentForm is an Elo updater whose forecast a logistic regression corrects, learning as it goes what recent form and
// speed are worth in this log. Its rates decay with information rather than with the count of responses, and a task
// has a second rating for how much harder its retries are. Where attempts have concepts, the regression also reads how the
// student has fared in them.
func RecentForm() Model {
	const information = "4E(1 − E), where E is the chance of success by the ratings, summed over "
	return Model{Name: "recent-form", StudentsCountBy: information + "the attempts", TasksCountBy: information + "the first tries", New: func(students, tasks int, settings Settings) Updater {
		return &recentForm{
			students: make([]formStudent, students), tasks: make([]formTask, tasks),
			forStudents: settings.RecentForm.forStudents(), forTasks: settings.RecentForm.forTasks(),
		}
	}}
}

type recentForm struct {
	students              []formStudent
	tasks                 []formTask
	forStudents, forTasks schedule
	crowd                 average // of everyone's residuals: a class at work, or an easy hour
	correction            correction
	concepts              *conceptForm // nil until attempts come with concepts
}

type formStudent struct {
	rating
	form     average // of residuals
	slowness average // of log times, against the tasks' usual
}

type formTask struct {
	difficulty, retry rating  // retry is what a retry adds to the difficulty
	logTime, timings  float64 // the mean over the solves with a time, and their count
}

// ratingFor is the rating that a kind of try moves.
func (t *formTask) ratingFor(kind int) *rating {
	if kind == firstTry {
		return &t.difficulty
	}
	return &t.retry
}

// average is a moving average. Forecasts read now; the open batch moves next.
type average struct{ now, next float32 }

func (a *average) add(value float64, weight float32) { a.next += weight * (float32(value) - a.next) }

// The weights of the latest value in the moving averages.
const (
	formWeight     = 0.15
	slownessWeight = 0.1
	crowdWeight    = 0.05
)

// The kinds of try. Each has its own correction.
const (
	firstTry = iota
	retryUnsolved
	retrySolved
	tryKinds
)

func kindOf(tries uint8) int {
	switch {
	case tries&FirstTry != 0:
		return firstTry
	case tries&SolvedBefore != 0:
		return retrySolved
	}
	return retryUnsolved
}

func (m *recentForm) Update(attempts Attempts, batchSize int, forecasts []float64) {
	students, tasks, solved := attempts.required()
	if m.concepts == nil && attempts.Concepts != nil {
		m.concepts = newConceptForm(len(m.students), len(m.tasks), len(attempts.Concepts.Names))
	}
	lookups := append(make([]prefetch.Lookup, 0, 4), prefetch.By(m.students, students), prefetch.By(m.tasks, tasks))
	if m.concepts != nil {
		lookups = append(lookups, prefetch.By(m.concepts.learners, students), prefetch.By(m.concepts.students, students))
	}
	ahead := prefetch.New(lookups...)
	for from, i := 0, 0; i < len(students); i++ {
		ahead.At(i)
		student, task := &m.students[students[i]], &m.tasks[tasks[i]]
		if attempts.Time != nil && attempts.Time[i] >= 0 {
			observeTime(student, task, logOfTime(attempts.Time[i]), solved[i] == 1)
		}
		forecast := m.observe(student, task, &attempts, i)
		if forecasts != nil {
			forecasts[i] = forecast
		}
		if !batchEnds(from, i, batchSize, len(students)) {
			continue
		}
		if m.concepts != nil {
			m.concepts.step(&attempts, from)
		}
		for ; from <= i; from++ {
			student, kind := &m.students[students[from]], kindOf(triesAt(attempts.Tries, from))
			student.step(&m.forStudents)
			student.form.now, student.slowness.now = student.form.next, student.slowness.next
			m.tasks[tasks[from]].ratingFor(kind).step(&m.forTasks)
		}
		m.crowd.now = m.crowd.next
		m.correction.stepIfDue()
	}
}

// observe returns the forecast of an attempt, and adds its outcome to the open batch.
func (m *recentForm) observe(student *formStudent, task *formTask, attempts *Attempts, i int) float64 {
	kind, solved := kindOf(triesAt(attempts.Tries, i)), float64(attempts.Solved[i])
	difficulty := task.difficulty.value
	if kind != firstTry {
		difficulty += task.retry.value
	}
	var x features
	m.describe(&x, student, difficulty)
	logit := student.value - difficulty + x.dot(&m.correction.weights[kind])
	if m.concepts != nil {
		logit += m.concepts.describeAttempt(attempts, i, student.value-difficulty)
	}
	forecast := forecastOf(logit)
	residual := solved - forecast
	if m.concepts != nil {
		m.concepts.observe(kind, residual)
	}
	m.correction.observe(kind, &x, residual)
	student.form.add(residual, formWeight)
	m.crowd.add(residual, crowdWeight)

	// The ratings answer to their own forecast, so that they stay Rasch ratings whatever the correction learns.
	plain := chance(exp(difficulty - student.value))
	information := float32(4 * plain * (1 - plain))
	student.observe(solved-plain, information)
	task.ratingFor(kind).observe(plain-solved, information)
	return forecast
}

const (
	maxForecastLogit = 12
	maxSlowness      = 2 // an idle tab counts as no more than e² times the usual time
)

func forecastOf(logit float64) float64 { return chance(exp(clamp(-logit, maxForecastLogit))) }

func observeTime(student *formStudent, task *formTask, logTime float64, solved bool) {
	if task.timings > 0 {
		student.slowness.add(clamp(logTime-task.logTime, maxSlowness), slownessWeight)
	}
	if solved {
		task.timings++
		task.logTime += (logTime - task.logTime) / task.timings
	}
}

// describe scales the features to about one size, so that one rate suits all their weights.
func (m *recentForm) describe(x *features, student *formStudent, difficulty float64) {
	x.set(1, student.value/2, difficulty/2, 2*float64(student.form.now), float64(student.slowness.now), 4*float64(m.crowd.now))
}

func (m *recentForm) Forecast(student, task int32) float64 {
	var x features
	m.describe(&x, &m.students[student], m.Difficulty(task))
	plain := m.Ability(student) - m.Difficulty(task)
	logit := plain + x.dot(&m.correction.weights[firstTry])
	if m.concepts != nil {
		logit += m.concepts.describeNext(student, task, plain)
	}
	return forecastOf(logit)
}

func (m *recentForm) Ability(student int32) float64 { return m.students[student].value }
func (m *recentForm) Difficulty(task int32) float64 { return m.tasks[task].difficulty.value }

func (m *recentForm) SetRatings(abilities, difficulties []float64) {
	for student, ability := range abilities {
		m.students[student].value = startingRating(ability, m.forStudents.bound)
	}
	for task, difficulty := range difficulties {
		m.tasks[task].difficulty.value = startingRating(difficulty, m.forTasks.bound)
	}
}

func (m *recentForm) StudentCount(student int32) float64 { return float64(m.students[student].seen) }
func (m *recentForm) TaskCount(task int32) float64       { return float64(m.tasks[task].difficulty.seen) }

func (m *recentForm) SetCounts(students, tasks []float64) {
	for student, count := range students {
		m.students[student].seen = startingCount(count)
	}
	for task, count := range tasks {
		m.tasks[task].difficulty.seen = startingCount(count)
	}
}
