package estimate

import "math"

// RecentForm is an Elo updater whose forecast a logistic regression corrects, learning as it goes what recent form and
// speed are worth in this log. Its rates decay with information rather than with the count of responses, and a task
// has a second rating for how much harder its retries are.
func RecentForm() Model {
	return Model{Name: "recent-form", New: func(students, tasks int, settings Settings) Updater {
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
	for from, i := 0, 0; i < len(students); i++ {
		student, task, outcome := &m.students[students[i]], &m.tasks[tasks[i]], float64(solved[i])
		if attempts.Time != nil && attempts.Time[i] >= 0 {
			observeTime(student, task, logOfTime(attempts.Time[i]), solved[i] == 1)
		}
		forecast := m.observe(student, task, kindOf(triesAt(attempts.Tries, i)), outcome)
		if forecasts != nil {
			forecasts[i] = forecast
		}
		if !batchEnds(from, i, batchSize, len(students)) {
			continue
		}
		for ; from <= i; from++ {
			student, kind := &m.students[students[from]], kindOf(triesAt(attempts.Tries, from))
			student.step(&m.forStudents)
			student.form.now, student.slowness.now = student.form.next, student.slowness.next
			m.tasks[tasks[from]].ratingFor(kind).step(&m.forTasks)
		}
		m.crowd.now = m.crowd.next
		if m.correction.pending >= correctionBatch {
			m.correction.step()
		}
	}
}

// observe returns the forecast of an attempt, and adds its outcome to the open batch.
func (m *recentForm) observe(student *formStudent, task *formTask, kind int, solved float64) float64 {
	difficulty := task.difficulty.value
	if kind != firstTry {
		difficulty += task.retry.value
	}
	var x features
	m.describe(&x, student, difficulty)
	forecast := chance(exp(clamp(difficulty-student.value-x.dot(&m.correction.weights[kind]), maxForecastLogit)))
	residual := solved - forecast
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
	x[0], x[1], x[2] = 1, student.value/2, difficulty/2
	x[3], x[4], x[5] = 2*float64(student.form.now), float64(student.slowness.now), 4*float64(m.crowd.now)
}

func (m *recentForm) Forecast(student, task int32) float64 {
	var x features
	m.describe(&x, &m.students[student], m.Difficulty(task))
	return chance(exp(clamp(m.Difficulty(task)-m.Ability(student)-x.dot(&m.correction.weights[firstTry]), maxForecastLogit)))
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

type features [6]float64

func (x *features) dot(w *features) float64 {
	return (x[0]*w[0] + x[1]*w[1]) + (x[2]*w[2] + x[3]*w[3]) + (x[4]*w[4] + x[5]*w[5])
}

// correction is a logistic regression for each kind of try, fitted by gradient steps. Every attempt teaches all kinds
// as well as its own, so that a rare kind starts from what the others have learned.
type correction struct {
	weights, gradients [tryKinds]features
	seenOfKind         [tryKinds]float64
	pending            int // attempts since the last step
}

const (
	correctionBatch = 16 // the fewest attempts in a step
	correctionRate  = 0.045
	correctionDecay = 0.002
	maxWeight       = 4
)

func (c *correction) observe(kind int, x *features, residual float64) {
	g := &c.gradients[kind]
	g[0], g[1], g[2] = g[0]+residual*x[0], g[1]+residual*x[1], g[2]+residual*x[2]
	g[3], g[4], g[5] = g[3]+residual*x[3], g[4]+residual*x[4], g[5]+residual*x[5]
	c.seenOfKind[kind]++
	c.pending++
}

func (c *correction) step() {
	rate := func(seen float64) float64 {
		return min(correctionRate/math.Sqrt(1+correctionDecay*seen), 1/float64(c.pending))
	}
	var shared features
	sharedRate := rate(c.seenOfKind[firstTry] + c.seenOfKind[retryUnsolved] + c.seenOfKind[retrySolved])
	for k := range shared {
		shared[k] = sharedRate * (c.gradients[firstTry][k] + c.gradients[retryUnsolved][k] + c.gradients[retrySolved][k])
	}
	for kind := range c.weights {
		weights, ownRate := &c.weights[kind], rate(c.seenOfKind[kind])
		for k := range weights {
			weights[k] = clamp(weights[k]+shared[k]+ownRate*c.gradients[kind][k], maxWeight)
		}
	}
	c.gradients, c.pending = [tryKinds]features{}, 0
}
