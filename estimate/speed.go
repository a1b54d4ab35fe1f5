package estimate

import (
	"context"
	"math"

	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/table"
)

// revisionsBySpeed is how far each ability moves with the student's solving times. The log time of a solve is taken to be
// the task's + slope × ability + the student's own pace + noise.
func (f *fit) revisionsBySpeed(ctx context.Context) []float64 {
	revisions := make([]float64, len(f.abilities))
	if f.log.attempts.Time == nil || ctx.Err() != nil {
		return revisions
	}
	attempts := f.log.attempts
	const justUnderZero = -math.SmallestNonzeroFloat32
	timedSolves := rowset.Between(attempts.Time, justUnderZero, float32(math.Inf(1))).And(rowset.Flagged(attempts.Solved))
	byTask, paces, squares := f.sumSolves(timedSolves)
	slope, taskTimes := regressOnAbility(byTask, paces, f.abilities)
	// The tasks' times are taken out of the sums, which spares a second logarithm of each solve.
	for task, sums := range byTask {
		squares += taskTimes[task] * (sums.solves*taskTimes[task] - 2*sums.logTime)
	}
	for i := range timedSolves.All() {
		paces[attempts.Student[i]].logTime -= taskTimes[attempts.Task[i]]
	}
	// Two solves of one student covary by the variance between students.
	solves, pairs, products := 0.0, 0.0, -squares
	for _, pace := range paces {
		solves, pairs, products = solves+pace.solves, pairs+pace.solves*(pace.solves-1), products+pace.logTime*pace.logTime
	}
	explained := slope * slope * f.spread * f.spread
	between := max(products/max(pairs, 1), explained)
	noise := max(squares/solves-between, minTimeNoise)
	for student, pace := range paces {
		if ability := f.abilities[student]; pace.solves > 0 {
			covariance := slope * ability.sd * ability.sd
			surprise := pace.logTime/pace.solves - slope*ability.mean
			revisions[student] = surprise * covariance / (slope*covariance + between - explained + noise/pace.solves)
		}
	}
	return revisions
}

// minTimeNoise keeps a log whose times are all alike from dividing by zero.
const minTimeNoise = 0.01

// studentSolves and taskSolves sum the solves that have a time.
type (
	studentSolves struct{ solves, logTime float64 }
	taskSolves    struct{ solves, logTime, ability float64 }
)

// sumSolves also returns the sum of the squared log times.
func (f *fit) sumSolves(timedSolves rowset.Set) (byTask []taskSolves, byStudent []studentSolves, squares float64) {
	byTask, byStudent = make([]taskSolves, f.log.tasks), make([]studentSolves, f.log.students)
	attempts := f.log.attempts
	for i := range timedSolves.All() {
		logTime, task, student := logOfTime(attempts.Time[i]), &byTask[attempts.Task[i]], &byStudent[attempts.Student[i]]
		task.solves++
		task.logTime += logTime
		task.ability += f.abilities[attempts.Student[i]].mean
		student.solves++
		student.logTime += logTime
		squares += logTime * logTime
	}
	return byTask, byStudent, squares
}

// regressOnAbility returns the slope of log time on ability within tasks, and each task's log time at an ability of 0.
func regressOnAbility(byTask []taskSolves, byStudent []studentSolves, abilities []posterior) (slope float64, taskTimes []float64) {
	products, squares := 0.0, 1.0 // the 1 is a weak prior that the slope is 0
	for student, ability := range abilities {
		products += ability.mean * byStudent[student].logTime
		squares += ability.mean * ability.mean * byStudent[student].solves
	}
	for _, task := range byTask {
		products -= task.ability * task.logTime / max(task.solves, 1)
		squares -= task.ability * task.ability / max(task.solves, 1)
	}
	slope = products / squares
	return slope, table.Map(byTask, func(task taskSolves) float64 { return (task.logTime - slope*task.ability) / max(task.solves, 1) })
}
