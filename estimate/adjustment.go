package estimate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The fit allows for who gets to a task only as far as the responses that it uses decide that. A mastery tutor also
// moves the quick students on sooner, and students leave over failed retries. Those who reach the late tasks are then
// abler than their first tries show, and the late tasks look easier than they are. Speed and retries do not enter the
// fit, but each ability is revised by what they say of it, and the difficulties are adjusted to that.

// adjustment is one Newton step of the fit towards revised abilities.
type adjustment struct {
	difficulty []float64 // by task
	logSpread  float64
}

// leastAdjustment is the root mean square, in logits, below which an adjustment is not worth a pass.
const leastAdjustment = 0.02

// selectionErrors returns the adjustment for selection on speed and on retries, or nil if it is negligible, and by task
// the variance that it leaves: the square of what retries would change, as far as they are not believed. That shows how
// the tasks move against one another better than which stays put, so it is averaged over a second anchor, the mean task.
func (f *fit) selectionErrors(l *linking, covariance *mat.SymDense, credibility float64) (*adjustment, []float64) {
	total, retries := f.adjustmentTo(bySpeed, l, covariance), f.adjustmentTo(byRetries, l, covariance)
	floats.AddScaled(total.difficulty, credibility, retries.difficulty)
	total.logSpread += credibility * retries.logSpread

	tasks := float64(len(f.attempted))
	meanTask, variances := floats.Sum(retries.difficulty)/tasks, make([]float64, f.log.tasks)
	for task, move := range retries.difficulty {
		variances[task] = (1 - credibility) * (1 - credibility) * (move*move + (move-meanTask)*(move-meanTask)) / 2
	}
	if floats.Dot(total.difficulty, total.difficulty) < leastAdjustment*leastAdjustment*tasks {
		return nil, variances
	}
	return total, variances
}

// adjustmentTo follows a revision of the abilities, while the mean ability of each linked set stays where it is.
func (f *fit) adjustmentTo(revision int, l *linking, covariance *mat.SymDense) *adjustment {
	// The spread is that of first tries: it follows the difficulties, but not the revision itself.
	l.add(l.groups+logSpread, l.groups+revision, -l.at(l.groups+logSpread, l.groups+revision))
	moves, _ := l.response(covariance, revision)
	a := &adjustment{difficulty: make([]float64, f.log.tasks), logSpread: moves.AtVec(l.groups + logSpread)}
	moved, leverage := make([]float64, f.sets), make([]float64, f.sets)
	for _, index := range f.attempted {
		task, set := &l.tasks[index], f.taskSet[index]
		a.difficulty[index] = l.project(moves, task)
		moved[set] += a.difficulty[index] * task.leverage
		leverage[set] += task.leverage
	}
	for _, index := range f.attempted {
		a.difficulty[index] -= moved[f.taskSet[index]] / leverage[f.taskSet[index]]
	}
	return a
}

// move applies an adjustment, or with a sign of −1 takes it back.
func (f *fit) move(sign float64, a *adjustment) {
	if a == nil {
		return
	}
	for _, task := range f.attempted {
		f.difficulty[task] = clamp(f.difficulty[task]+sign*a.difficulty[task], maxEstimate)
	}
	f.spread = min(max(f.spread*math.Exp(sign*a.logSpread), minSpread), maxSpread)
}

// settleAbilities applies an adjustment, if any, to a solved fit and lets the abilities follow. They also take in the
// students' leads, so that from here on an ability less a difficulty is the log odds of success.
func (f *fit) settleAbilities(ctx context.Context, a *adjustment) {
	if a != nil || f.learns {
		f.move(1, a)
		f.learns = false
		f.pass(ctx)
	}
}
