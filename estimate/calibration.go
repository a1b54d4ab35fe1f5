package estimate

import (
	"context"
	"errors"
	"math"
)

// Calibration is the Rasch model fitted to a whole log by marginal likelihood. The scale is in logits, with the mean
// ability at 0. Where students learn, a difficulty is for students as they are when they meet the task, and the mean
// is 0 at equal practice. Figures of a student or task without attempts are NaN.
type Calibration struct {
	// By task. The error allows for uncertain abilities, for loose links between tasks, for the uncertain origin and
	// unit of the scale, and for not knowing why students leave.
	Difficulty, DifficultySE []float64
	// By task: the error without what it shares with its neighbours. Use it to compare tasks that the same students
	// take, such as those of a level.
	LocalSE []float64
	// By task: the slope of success on ability, which the model takes to be 1. It is 0 where strong students do no
	// better than weak ones, and NaN where the outcomes, or the students, are all alike.
	Discrimination, DiscriminationSE []float64
	// By task: mean squared residuals, weighted by information and not. The model expects 1; more is noisier.
	// Like Discrimination, they judge each response by the ability that the student's other responses show.
	Infit, Outfit []float64
	// By task: how many responses the fit used.
	Responses []int32
	// By task: 0 for the largest set of tasks that students link, 1 for the next, and None without attempts.
	// Difficulties of different sets compare only if their students are alike.
	LinkedSet  []int32
	LinkedSets int

	// By student: the mean and standard deviation of the posterior. Without one response of the student's, the log
	// odds of solving that task would be Ability − Difficulty − AbilitySE²/2 if it was solved, and + AbilitySE²/2 if not.
	Ability, AbilitySE []float64
	// AbilitySD is the spread of true abilities.
	AbilitySD float64

	// The share of the variance among students, and among tasks, that is not error.
	StudentReliability, TaskReliability float64

	// Passes counts the sweeps over the log, and Converged is whether the fit converged within their limit.
	Passes    int
	Converged bool

	selection  Selection
	shrinkage  float64
	gain       knotWeights
	taskErrors []taskError
	adjustment *adjustment
}

// Calibrate fits the Rasch model to a log. Abilities are normal with an estimated spread, and difficulties have a weak
// prior, so that all-solved and all-failed records stay finite. Where the log shows them, it allows for learning and for
// tasks being chosen by their own running ratings.
func Calibrate(ctx context.Context, log *Responses, settings Settings) (*Calibration, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	f := newFit(log, settings.CalibrateOn)
	if err := f.chooseModel(ctx); err != nil {
		return nil, err
	}
	if err := f.solve(ctx, fullTolerance); err != nil {
		return nil, err
	}
	f.settleAbilities(ctx, nil)
	taskErrors, adjustment := f.taskErrors(ctx)
	f.settleAbilities(ctx, adjustment)
	c := f.calibration(taskErrors, adjustment)
	f.addItemFit(ctx, c)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c, nil
}

// Refit calibrates a log that differs little from c's own and has the same indexes, such as that of a week earlier, in
// a fraction of the time. It starts from c, stops within about a tenth of a standard error, and scales c's errors by
// each task's information. Discrimination, its error, Infit and Outfit are nil.
func (c *Calibration) Refit(ctx context.Context, log *Responses) (*Calibration, error) {
	if log.students != len(c.Ability) || log.tasks != len(c.Difficulty) {
		return nil, errors.New("estimate: a refit needs a log with the same students and tasks")
	}
	f := newFit(log, c.selection)
	f.startFrom(c)
	if err := f.solve(ctx, refitTolerance); err != nil {
		return nil, err
	}
	f.settleAbilities(ctx, c.adjustment)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f.calibration(c.taskErrors, c.adjustment), nil
}

func (f *fit) calibration(taskErrors []taskError, adjustment *adjustment) *Calibration {
	nan, tasks, students := math.NaN(), f.log.tasks, f.log.students
	c := &Calibration{
		Difficulty: filled(tasks, nan), DifficultySE: filled(tasks, nan), LocalSE: filled(tasks, nan), Responses: f.responses,
		Ability: filled(students, nan), AbilitySE: filled(students, nan), AbilitySD: nan,
		LinkedSet: f.taskSet, LinkedSets: f.sets, Passes: f.passes, Converged: f.converged,
		selection: f.selection, shrinkage: f.shrinkage, gain: f.gain,
		taskErrors: taskErrors, adjustment: adjustment,
	}
	for _, task := range f.attempted {
		c.Difficulty[task] = f.difficulty[task]
		local := taskErrors[task].local / f.information[task]
		c.LocalSE[task], c.DifficultySE[task] = math.Sqrt(local), math.Sqrt(local+taskErrors[task].shared)
	}
	for student, ability := range f.abilities {
		if len(f.log.records.Of(student)) > 0 {
			c.Ability[student], c.AbilitySE[student], c.AbilitySD = ability.mean, ability.sd, f.spread
		}
	}
	// Posterior means are shrunk, so their variance lacks the error; difficulties hold it, as far as they are not shrunk.
	variance, errorVariance := variances(c.Ability, c.AbilitySE)
	c.StudentReliability = variance / (variance + errorVariance)
	variance, errorVariance = variances(c.Difficulty, c.DifficultySE)
	shrunk := min(1, f.shrinkage*(variance+errorVariance))
	c.TaskReliability = max(0, 1-errorVariance/(variance+shrunk*errorVariance))
	return c
}

// variances returns the variance of the defined estimates and their mean squared error, or NaNs for fewer than two.
func variances(estimates, errors []float64) (variance, errorVariance float64) {
	var n, mean, squares float64
	for i, estimate := range estimates {
		if !math.IsNaN(estimate) {
			n++
			gap := estimate - mean
			mean += gap / n
			squares += gap * (estimate - mean)
			errorVariance += errors[i] * errors[i]
		}
	}
	if n < 2 {
		return math.NaN(), math.NaN()
	}
	return squares / (n - 1), errorVariance / n
}
