package metrics

import (
	"context"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/metrics/internal/findings"
)

// figures is all that is counted, estimated and found in a log. The tables are made from it, and do not change it.
type figures struct {
	*counts
	// allTime also counts what came before a term.
	allTime *counts
	// everyone is the log with the other groups, which sets the scale.
	everyone    *history.Log
	times       *times
	calibration *estimate.Calibration
	mastery     *estimate.Mastery // empty without phases
	curves      *curves.Set       // empty without concepts
	updaters    []model
	baseline    model
	weakest     []string // each student's weakest concepts; nil without concepts
	findings    *findings.Result
}

// newFigures works in three rounds, each of which needs the one before.
func newFigures(ctx context.Context, log *history.Log, settings Settings, timer StepTimer) (*figures, error) {
	var e estimator
	if err := together(ctx, timer, into(&e, "responses", func(context.Context) (estimator, error) { return newEstimator(log, settings) })); err != nil {
		return nil, err
	}

	updaters := estimate.ModelsFor(settings.Models)
	s, f := newSource(log, settings.Metrics), &figures{everyone: log.Everyone(), updaters: make([]model, len(updaters))}
	err := together(ctx, timer,
		into(&f.calibration, "calibration", e.calibrate),
		into(&f.curves, "learning", func(ctx context.Context) (*curves.Set, error) { return e.fitCurves(ctx, log) }),
		into(&f.times, "times", s.measureTimes), into(&f.counts, "counts", func(ctx context.Context) (c *counts, err error) {
			c, f.allTime, err = s.countWithPast(ctx)
			return c, err
		}))
	if err != nil {
		return nil, err
	}

	// The long steps come first, so that no core idles at the end. recent-form, the dearest updater, is last in its list.
	var earlier, now *findings.Detected
	var replays []step
	for i, updater := range slices.Backward(updaters) {
		replays = append(replays, e.replay(&f.updaters[i], updater))
	}
	steps := append([]step{
		into(&earlier, "findings-earlier", func(ctx context.Context) (*findings.Detected, error) { return e.detectWeekEarlier(ctx, f.calibration) }),
		replays[0],
		into(&now, "findings-now", func(ctx context.Context) (*findings.Detected, error) {
			return findings.Detect(ctx, log, e.responses, f.calibration, f.curves, settings.forFindings())
		}),
		into(&f.weakest, "standings", f.weakestConcepts),
	}, replays[1:]...)
	steps = append(steps,
		into(&f.mastery, "mastery", func(ctx context.Context) (*estimate.Mastery, error) { return f.replayTutor(ctx, e) }),
		e.replay(&f.baseline, estimate.SuccessRatio()))
	if err := together(ctx, timer, steps...); err != nil {
		return nil, err
	}
	f.findings = findings.Compare(now, earlier, settings.Findings)
	if !log.Scope.IsWhole() {
		err = together(ctx, timer, into(&f.calibration, "scale", func(ctx context.Context) (*estimate.Calibration, error) { return f.rescale(ctx, e) }))
	}
	return f, err
}
