package analysis

import (
	"context"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics"
	"example.com/pipeline/metrics/findings"
)

func (a *analysis) detectNow(ctx context.Context) (err error) {
	a.now, err = findings.Detect(ctx, a.log, a.calibration, a.settings.Findings)
	return err
}

// detectEarlier looks at the history as it stood a week before the as-of date. Nothing is kept between runs, so this is
// how a finding is known to be new.
func (a *analysis) detectEarlier(ctx context.Context) error {
	_, asOf, dated := a.log.Attempts.Span()
	if !dated {
		return nil
	}
	// Resumed attempts make the selection a copy. The findings read no instants, which would be a third of it.
	days := *a.log
	days.Attempts.Start, days.Attempts.End = nil, nil
	earlier := days.Select(history.Period{Until: new(asOf - history.WeekDays)}, nil)
	responses, err := a.responses.Earlier(estimate.ColumnsOf(earlier))
	if err != nil {
		return err
	}
	calibration, err := a.calibrateEarlier(ctx, responses)
	if err != nil {
		return err
	}
	a.earlier, err = findings.Detect(ctx, earlier, calibration, a.settings.Findings)
	return err
}

// calibrateEarlier starts afresh on a small log, where that costs little and a week changes much. The status is then
// exactly what last week's report implies.
func (a *analysis) calibrateEarlier(ctx context.Context, responses *estimate.Responses) (*estimate.Calibration, error) {
	const smallLog = 100_000
	if a.log.Attempts.Len() <= smallLog {
		return estimate.Calibrate(ctx, responses, a.settings.Models)
	}
	return a.calibration.Refit(ctx, responses)
}

func (a *analysis) compareFindings(context.Context) error {
	r := findings.Compare(a.now, a.earlier, a.settings.Findings)
	a.figures.Findings = metrics.Findings{Open: r.Open, New: r.New, TasksTested: r.TasksTested, Tasks: r.Tasks, Abandoned: r.Abandoned}
	a.publish(r.Table)
	return nil
}
