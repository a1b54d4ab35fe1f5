package metrics

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/table"
)

// estimator runs the models over a log.
type estimator struct {
	log       *history.Log
	responses *estimate.Responses
	settings  Settings
}

func newEstimator(log *history.Log, settings Settings) (estimator, error) {
	responses, err := estimate.NewResponses(estimate.ColumnsOf(log))
	return estimator{log, responses, settings}, err
}

// on gives the estimator of a log that may be e's own.
func (e estimator) on(log *history.Log) (estimator, error) {
	if log == e.log {
		return e, nil
	}
	return newEstimator(log, e.settings)
}

func (e estimator) calibrate(ctx context.Context) (*estimate.Calibration, error) {
	return estimate.Calibrate(ctx, e.responses, e.settings.Models)
}

// model is what one forecaster made of the log.
type model struct {
	estimate.Model
	*estimate.Replayed
}

func (e estimator) replay(result *model, m estimate.Model) step {
	return into(result, "replay-"+m.Name, func(ctx context.Context) (model, error) {
		replayed, err := estimate.Replay(ctx, m, e.responses, e.settings.Models)
		if err == nil && m.StudentsCountBy == "" {
			replayed.StudentCount = nil // the table has the attempts already, and there may be millions
		}
		return model{m, replayed}, err
	})
}

func (e estimator) replayTutor(ctx context.Context, medianTimes []float64) (*estimate.Mastery, error) {
	catalogue := e.log.Catalogue
	tutor, err := estimate.NewTutor(estimate.Curriculum{
		TaskPhase:  table.Map(catalogue.Tasks, func(t history.Task) int32 { return int32(t.Phase) }),
		PhaseLevel: table.Map(catalogue.Phases, func(p history.Phase) int32 { return int32(p.Level) }),
		Retired:    table.Map(catalogue.Tasks, func(t history.Task) bool { return t.Retired }),
		MedianTime: medianTimes,
	})
	if err != nil {
		return nil, err
	}
	return tutor.Replay(ctx, e.responses, e.log.Students, e.settings.Models)
}

// A small log's earlier week is fitted afresh, since that costs little and a week changes much. The status is then exactly what
// last week's report implies.
const smallLog = 100_000

// detectWeekEarlier looks at the history as it stood a week before the as-of date, and returns nil without dates. Nothing is
// kept between runs, so this is how a finding is known to be new.
func (e estimator) detectWeekEarlier(ctx context.Context, latest *estimate.Calibration, start *estimate.Learning) (*findings.Detected, error) {
	if !e.log.Attempts.Calendar.Dated {
		return nil, nil
	}
	earlier, err := endedBy(e.log, e.log.Attempts.Calendar.LastDay-weekDays)
	if err != nil {
		return nil, err
	}
	responses, err := estimate.NewResponses(estimate.ColumnsOf(earlier))
	if err != nil {
		return nil, err
	}
	var calibration *estimate.Calibration
	if e.responses.Len() <= smallLog {
		start = &estimate.Learning{}
		calibration, err = estimate.Calibrate(ctx, responses, e.settings.Models)
	} else {
		calibration, err = latest.Refit(ctx, responses)
	}
	if err != nil {
		return nil, err
	}
	learning, err := e.fitCurves(ctx, earlier, start)
	if err != nil {
		return nil, err
	}
	detected, err := findings.Detect(ctx, earlier, responses, calibration, learning, e.settings.forFindings())
	if err != nil {
		return nil, err
	}
	return detected.Bare(), nil
}

// endedBy selects the attempts up to a day, which is a copy if any were resumed. The instants would be a third of it, and the
// findings read them only for want of times.
func endedBy(log *history.Log, until arrow.Date32) (*history.Log, error) {
	byDay := *log
	if byDay.Attempts.End = nil; byDay.Attempts.Time != nil {
		byDay.Attempts.Start = nil
	}
	return byDay.Until(until)
}
