package estimate

import (
	"context"
	"math"

	"example.com/pipeline/internal/prefetch"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/table"
)

// Where tasks are chosen by their own running ratings, a task that is failed by chance goes on to abler students. Its
// luck then passes for a difference between students, and the whole scale comes out too wide, as in a dynamic panel.
// A normal prior on the difficulties undoes that, but bends the scale of any other design. So the feedback is measured,
// and the prior is made just strong enough to cancel it.

const (
	// Feedback widens the scale by under half of this ratio, so below it none is looked for.
	leastTasksPerStudent = 0.02
	// leastFeedback is how many standard errors tell feedback from chance.
	leastFeedback = 3
	// The shrinkage is settled when its last change would move the scale by under about this share.
	scaleTolerance    = 0.02
	maxShrinkageSteps = 6
)

// findShrinkage takes secant steps from a rough fit towards the shrinkage that the fit's own feedback calls for.
func (f *fit) findShrinkage(ctx context.Context) error {
	tasksPerStudent := float64(len(f.attempted)) / float64(f.log.students)
	var last, lastGap float64
	for steps := 0; tasksPerStudent >= leastTasksPerStudent && steps < maxShrinkageSteps; steps++ {
		wanted, limit := f.wantedShrinkage()
		gap, slope := wanted-f.shrinkage, 1.0
		if gap == 0 {
			break
		}
		if secant := (lastGap - gap) / (f.shrinkage - last); steps > 0 && secant > 0 {
			slope = secant
		}
		last, lastGap = f.shrinkage, gap
		f.shrinkage = min(max(last+gap/slope, 0), limit)
		f.search.forgetGradient()
		if math.Abs(f.shrinkage-last)/limit*min(tasksPerStudent, 1)/2 <= scaleTolerance {
			break
		}
		if err := f.solve(ctx, roughTolerance); err != nil {
			return err
		}
	}
	return nil
}

// wantedShrinkage returns the precision of the prior whose pull cancels the feedback, and that of the difficulties'
// own distribution, which is the most that feedback can call for.
func (f *fit) wantedShrinkage() (wanted, limit float64) {
	centre, _ := f.priorCentre()
	audiences := f.followAudiences()
	var feedback, feedbackVariance, pull, squares float64
	for _, task := range f.attempted {
		a, deviation := audiences[task], f.difficulty[task]-centre
		own := a.feedbackPerResidual*a.residual - a.feedbackOffset
		feedback += own
		feedbackVariance += own * own
		pull += a.ability * deviation
		squares += deviation*deviation + 1/f.information[task]
	}
	limit = float64(len(f.attempted)) / squares
	if feedback <= leastFeedback*math.Sqrt(feedbackVariance) || pull <= 0 {
		return 0, limit
	}
	return feedback / pull, limit
}

// audience is the students who have met a task so far: their information, their mean ability by it, and their residual.
//
// The task's feedback is the covariance of that mean with its chance failures. Each student's change to the mean can
// follow only the luck of those before, and that luck shows against the residuals from then on, whatever the true
// difficulty is. So the feedback sums change × information before × (mean residual from then on − mean residual before),
// which is kept as a linear function of the final residual, to take one pass.
type audience struct {
	information, ability, residual      float64
	feedbackPerResidual, feedbackOffset float64
	// The task's odds and all its information lie beside the sums, so that a response touches one cache line.
	odds, total float64
}

func (f *fit) followAudiences() []audience {
	audiences, attempts := make([]audience, f.log.tasks), f.log.attempts
	f.shareOdds()
	for _, task := range f.attempted {
		audiences[task].odds, audiences[task].total = f.shards[0].tasks[task].odds, f.information[task]-f.priorPrecision(task)
	}
	type student struct {
		posterior
		high, low float64 // the odds at the nodes
		place     int
	}
	students := table.Map(f.abilities, func(a posterior) student { return student{a, exp(a.mean + a.sd), exp(a.mean - a.sd), 0} })
	fitted := rowset.Flagged(attempts.Tries)
	if f.selection == AllAttempts {
		fitted = rowset.Full(attempts.Len())
	}
	ahead := prefetch.New(prefetch.By(audiences, attempts.Task), prefetch.By(students, attempts.Student))
	for i := range fitted.All() {
		ahead.At(i)
		a, ability := &audiences[attempts.Task[i]], &students[attempts.Student[i]]
		failure, information := meanAtNodes(a.odds*f.placeOdds[ability.place], ability.high, ability.low)
		ability.place++
		residual := float64(attempts.Solved[i]) - 1 + failure
		leftOut := ability.mean - ability.sd*ability.sd*residual
		change := (leftOut - a.ability) * information / (a.information + information)
		beforePerRest := a.information / max(a.total-a.information, information)
		a.feedbackPerResidual += change * beforePerRest
		a.feedbackOffset += change * a.residual * (1 + beforePerRest)
		a.information += information
		a.ability += change
		a.residual += residual
	}
	return audiences
}
