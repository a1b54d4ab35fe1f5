package estimate

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/table"
)

// The fit allows for who gets to a task only as far as the responses that it uses decide that. A mastery tutor also
// moves the quick students on sooner, and students leave over failed retries. Those who reach the late tasks are then
// abler than their first tries show, and the late tasks look easier than they are. Speed and retries do not enter the
// fit, but what they say of each ability is measured here: speed to correct the difficulties, and retries to widen
// their errors. Retries correct nothing, because real ones are far from the independent responses they are taken for.

// revisionsByRetries is how far each ability moves if each retry of an unsolved task is one more response. All retries
// may be easier or harder than first tries by one amount, which is fitted so that the mean ability stays.
func (f *fit) revisionsByRetries(ctx context.Context) []float64 {
	revisions := make([]float64, len(f.abilities))
	if f.selection != FirstAttempts {
		return revisions
	}
	f.shareOdds()
	gains := make([]float64, len(revisions)) // how far an ability moves for a logit of that amount
	f.eachStudent(ctx, func(shard, student int) {
		ability := f.abilities[student]
		residual, information := f.shards[shard].retries(f.log.records.of(student), ability)
		variance := 1 / (1/(ability.sd*ability.sd) + information)
		revisions[student], gains[student] = variance*residual, variance*information
	})
	if gain := floats.Sum(gains); gain > 0 {
		floats.AddScaled(revisions, -floats.Sum(revisions)/gain, gains)
	}
	return revisions
}

func (s *shard) retries(record []response, ability posterior) (residual, information float64) {
	n := 0
	for _, response := range record {
		s.selected[n] = response
		if response.tries()&(FirstTry|SolvedBefore) == 0 {
			n++
		}
	}
	if n == 0 {
		return 0, 0
	}
	high, low := s.evaluate(ability, s.selected[:n], s.terms)
	return (high.gradient + low.gradient) / 2, (high.curvature + low.curvature) / 2
}

// revisionsBySpeed is how far each ability moves with the student's solving times. The log time of a solve is taken to be
// the task's + slope × ability + the student's own pace + noise.
func (f *fit) revisionsBySpeed(ctx context.Context) []float64 {
	revisions := make([]float64, len(f.abilities))
	if f.log.attempts.Time == nil || ctx.Err() != nil {
		return revisions
	}
	byTask, paces, squares := f.sumSolves()
	slope, taskTimes := regressOnAbility(byTask, paces, f.abilities)
	// The tasks' times are taken out of the sums, which spares a second logarithm of each solve.
	for task, sums := range byTask {
		squares += taskTimes[task] * (sums.solves*taskTimes[task] - 2*sums.logTime)
	}
	attempts := f.log.attempts
	for i, seconds := range attempts.Time {
		if seconds >= 0 {
			paces[attempts.Student[i]].logTime -= float64(attempts.Solved[i]) * taskTimes[attempts.Task[i]]
		}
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
func (f *fit) sumSolves() (byTask []taskSolves, byStudent []studentSolves, squares float64) {
	byTask, byStudent = make([]taskSolves, f.log.tasks), make([]studentSolves, f.log.students)
	attempts := f.log.attempts
	for i, seconds := range attempts.Time {
		if attempts.Solved[i] == 1 && seconds >= 0 {
			logTime, task, student := logOfTime(seconds), &byTask[attempts.Task[i]], &byStudent[attempts.Student[i]]
			task.solves++
			task.logTime += logTime
			task.ability += f.abilities[attempts.Student[i]].mean
			student.solves++
			student.logTime += logTime
			squares += logTime * logTime
		}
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
