package metrics

import (
	"context"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/metrics/internal/requirements"
	"example.com/pipeline/table"
)

// figures is all that is counted, estimated and found in a log. The tables are made from it, and do not change it.
type figures struct {
	*counts
	// allTime also counts what came before a term.
	allTime *counts
	// everyone is the log with the other groups, which sets the scale.
	everyone     *history.Log
	times        *times
	calibration  *estimate.Calibration
	mastery      *estimate.Mastery // empty without phases
	curves       *curves.Set       // empty without concepts
	updaters     []model
	baseline     model
	weakest      []string // each student's weakest concepts; nil without concepts
	findings     *findings.Result
	requirements table.Set
}

func newFigures(ctx context.Context, log *history.Log, settings Settings, timer StepTimer) (*figures, error) {
	var e estimator
	if err := together(ctx, timer, into(&e, "responses", func(context.Context) (estimator, error) { return newEstimator(log, settings) })); err != nil {
		return nil, err
	}
	updaters := estimate.ModelsFor(settings.Models)
	s, f := newSource(log, settings.Metrics), &figures{everyone: log.Everyone(), updaters: make([]model, len(updaters))}
	var own *estimate.Calibration
	var earlier, now *findings.Detected

	calibrate := into(&own, "calibration", e.calibrate)
	learn := into(&f.curves, "learning", func(ctx context.Context) (*curves.Set, error) { return e.fitCurves(ctx, log, &estimate.Learning{}) })
	measure := into(&f.times, "times", s.measureTimes)
	count := into(&f.counts, "counts", func(ctx context.Context) (c *counts, err error) {
		c, f.allTime, err = s.countWithPast(ctx)
		return c, err
	})
	scale := into(&f.calibration, "scale", func(ctx context.Context) (*estimate.Calibration, error) { return f.rescale(ctx, e, own) }).after(calibrate, count)
	detectEarlier := into(&earlier, "findings-earlier", func(ctx context.Context) (*findings.Detected, error) {
		return e.detectWeekEarlier(ctx, own, f.curves.Fit)
	}).after(calibrate, learn)
	detect := into(&now, "findings-now", func(ctx context.Context) (*findings.Detected, error) {
		return findings.Detect(ctx, log, e.responses, own, f.curves, settings.forFindings())
	}).after(calibrate, learn)
	require := into(&f.requirements, "requirements", func(ctx context.Context) (table.Set, error) {
		return requirements.Measure(ctx, requirements.Input{
			Log: f.allTime.log, Calendar: f.Calendar, TimeCap: f.settings.TimeCapSeconds,
			Ability: f.calibration.Ability, GoodTime: table.Map(f.times.median, estimate.GoodTime),
		}, settings.Requirements)
	}).after(count, scale, measure)
	tutor := into(&f.mastery, "mastery", func(ctx context.Context) (*estimate.Mastery, error) { return f.replayTutor(ctx, e) }).after(count, measure)
	var replays []step // the dearest first
	for i, updater := range slices.Backward(updaters) {
		replays = append(replays, e.replay(&f.updaters[i], updater))
	}

	// What needs nothing fills the cores while the calibration is under way, and short steps fill them at the end. The two
	// searches for findings take the most memory, so a replay lies between them.
	steps := []step{
		calibrate, learn, replays[0], measure, count, into(&f.weakest, "standings", s.weakestConcepts),
		detectEarlier, scale, replays[1], detect, require, tutor,
	}
	if err := together(ctx, timer, append(append(steps, replays[2:]...), e.replay(&f.baseline, estimate.SuccessRatio()))...); err != nil {
		return nil, err
	}
	f.findings = findings.Compare(now, earlier, settings.Findings)
	return f, nil
}
