package estimate

import (
	"context"

	"gonum.org/v1/gonum/floats"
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

// speedModel has the log time of a solve = the task's + slope × ability + the student's own pace + noise.
type speedModel struct {
	taskTime []float64 // by task, for an ability of 0
	slope    float64
}

// revisionsBySpeed is how far each ability moves with the student's solving times.
func (f *fit) revisionsBySpeed(ctx context.Context) []float64 {
	revisions := make([]float64, len(f.abilities))
	if f.log.attempts.Time == nil || ctx.Err() != nil {
		return revisions
	}
	model := f.fitSpeed()
	type pace struct{ solves, sum float32 }
	paces, attempts := make([]pace, len(revisions)), f.log.attempts
	var squares float64
	for i, seconds := range attempts.Time {
		weight, logTime := timedSolve(attempts.Solved[i], seconds)
		gap, pace := weight*(logTime-model.taskTime[attempts.Task[i]]), &paces[attempts.Student[i]]
		pace.solves += float32(weight)
		pace.sum += float32(gap)
		squares += gap * gap
	}
	// Two solves of one student covary by the variance between students.
	solves, pairs, products := 0.0, 0.0, -squares
	for _, pace := range paces {
		n, sum := float64(pace.solves), float64(pace.sum)
		solves, pairs, products = solves+n, pairs+n*(n-1), products+sum*sum
	}
	explained := model.slope * model.slope * f.spread * f.spread
	between := max(products/max(pairs, 1), explained)
	noise := max(squares/solves-between, minTimeNoise)
	for student, pace := range paces {
		if ability, n := f.abilities[student], float64(pace.solves); n > 0 {
			covariance := model.slope * ability.sd * ability.sd
			surprise := float64(pace.sum)/n - model.slope*ability.mean
			revisions[student] = surprise * covariance / (model.slope*covariance + between - explained + noise/n)
		}
	}
	return revisions
}

// minTimeNoise keeps a log whose times are all alike from dividing by zero.
const minTimeNoise = 0.01

// fitSpeed regresses log time on ability within tasks.
func (f *fit) fitSpeed() speedModel {
	type solveSums struct{ solves, time, ability float64 }
	tasks, attempts := make([]solveSums, f.log.tasks), f.log.attempts
	products, squares := 0.0, 1.0 // the 1 is a weak prior that the slope is 0
	for i, seconds := range attempts.Time {
		weight, logTime := timedSolve(attempts.Solved[i], seconds)
		ability, task := weight*f.abilities[attempts.Student[i]].mean, &tasks[attempts.Task[i]]
		task.solves += weight
		task.time += weight * logTime
		task.ability += ability
		products += ability * logTime
		squares += ability * ability
	}
	for _, task := range tasks {
		products -= task.ability * task.time / max(task.solves, 1)
		squares -= task.ability * task.ability / max(task.solves, 1)
	}
	model := speedModel{taskTime: make([]float64, len(tasks)), slope: products / squares}
	for i, task := range tasks {
		model.taskTime[i] = (task.time - model.slope*task.ability) / max(task.solves, 1)
	}
	return model
}

// timedSolve returns a weight of 1 for a solved attempt with a time, else 0, and a finite log time in either case.
// Outcomes fall unpredictably, so a weight costs less than a branch.
func timedSolve(solved uint8, seconds float32) (weight, logTime float64) {
	if seconds >= 0 {
		return float64(solved), roughLog(1 + seconds)
	}
	return 0, 0
}
