package estimate

import (
	"context"
	"math"
	"slices"

	"example.com/pipeline/history"
)

// Learning is what a log shows of how students learn its concepts.
type Learning struct {
	// Curves has each concept with attempts, in the order of their names.
	Curves []LearningCurve
	// AbilitySD is the spread of θ, and SameTaskAbilitySD that once each task has a difficulty. The first is much the smaller
	// where a system gives harder tasks to abler students.
	AbilitySD, SameTaskAbilitySD float64
	// FittedShare is about the share of the students to whom the curves are fitted: 1, but for a long log.
	FittedShare float64

	additive, sameTask solution
}

// LearningCurve is a concept's practice, and the additive factors model's fit to it:
//
//	logit p = θ + Σ over the attempt's concepts of (Intercept + Slope × (opportunity − 1))
//
// with a normal θ for each student. Figures that the log says nothing of are NaN.
type LearningCurve struct {
	Concept string
	Practice

	Intercept, InterceptSE float64
	Slope, SlopeSE         float64
	// Expected goes by opportunity, as Curve does: the model's success if all who began the concept had gone on, and met
	// the other concepts that came with it there.
	Expected []float64

	// SameTaskSlope comes from a second fit, in which each task has a difficulty. It compares students who met the same task
	// at different opportunities, so harder tasks that come later do not flatten it.
	SameTaskSlope, SameTaskSlopeSE float64
	// OrderVariety is the variance of the opportunity at one task, as a share of that at all the concept's tasks: 0 where
	// everyone meets them in the same order, and about 1 where the order is random.
	OrderVariety float64
}

// maxFitted is about how many opportunities are fitted. A longer log is fitted on an even sample of its students, and counted
// in full. So is one whose every concept has more than ampleFitted, which leaves a slope an error of about 0.004.
const maxFitted, ampleFitted = 400_000, 12_000

// FitLearning counts the practice of each concept and fits its curve. Of a selection it takes the selected attempts, but numbers
// their opportunities in the whole history. An attempt counts for at most timeCap seconds.
func FitLearning(ctx context.Context, log *history.Log, settings Settings, timeCap float64) (*Learning, error) {
	return new(Learning).Refit(ctx, log, settings, timeCap)
}

// Refit is FitLearning for a log with the same concepts and tasks as l's own. It starts from l, which saves most of the time
// where the two differ little.
func (l *Learning) Refit(ctx context.Context, log *history.Log, settings Settings, timeCap float64) (*Learning, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	nan := math.NaN()
	learning, concepts := &Learning{AbilitySD: nan, SameTaskAbilitySD: nan, FittedShare: 1}, log.ConceptMap()
	if concepts == nil {
		return learning, nil
	}
	walk := newPracticeWalk(log, settings.LearningOpportunities)
	byConcept := walk.count(timeCap)
	countPairings(byConcept, concepts)
	onCurves, fewest := 0, math.MaxInt
	for concept, practice := range byConcept {
		learning.Curves = append(learning.Curves, LearningCurve{
			Concept: concepts.Names[concept], Practice: practice, Expected: filled(len(practice.Curve), nan),
			Intercept: nan, InterceptSE: nan, Slope: nan, SlopeSE: nan, SameTaskSlope: nan, SameTaskSlopeSE: nan, OrderVariety: nan,
		})
		onCurve := 0
		for _, point := range practice.Curve {
			onCurve += int(point.Students)
		}
		if onCurves += onCurve; onCurve > 0 {
			fewest = min(fewest, onCurve)
		}
	}
	learning.FittedShare = min(1, maxFitted/float64(onCurves))
	if onCurves > 0 {
		learning.FittedShare = min(learning.FittedShare, ampleFitted/float64(fewest))
	}
	if err := walk.sample(learning.FittedShare).fit(ctx, learning, l); err != nil {
		return nil, err
	}
	learning.Curves = slices.DeleteFunc(learning.Curves, func(c LearningCurve) bool { return c.Attempts == 0 })
	return learning, nil
}
