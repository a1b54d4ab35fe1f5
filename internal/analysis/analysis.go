// Package analysis wires the models, the metrics and the findings: a log goes in, and the report's tables come out.
package analysis

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/pipeline/estimate"
	"example.com/pipeline/internal/history"
	"example.com/pipeline/internal/table"
	"example.com/pipeline/metrics"
	"example.com/pipeline/metrics/findings"
)

var tableOrder = []string{
	"summary", "this_week", "findings", "tasks", "levels", "phases", "daily", "weekly", "hours", "returning", "funnel", "times",
	"requirements", "requirement_weeks", "requirement_tasks", "groups", "students", "task_weeks",
	"featured_tasks", "task_trends", "task_times", "task_abilities", "task_efforts",
	"wright", "models", "model_calibration", "ratings", "drift", "files", "rejected",
}

// Run computes every table of the report. Unless ended is nil, it hears of each stage's end, from any goroutine.
func Run(ctx context.Context, log *history.Log, settings Settings, ended func(stage string, took time.Duration)) (table.Set, error) {
	if ended == nil {
		ended = func(string, time.Duration) {}
	}
	a := &analysis{log: log, settings: settings, source: metrics.NewSource(log, settings.Metrics)}
	if err := schedule(ctx, a.stages(), runtime.GOMAXPROCS(0), ended); err != nil {
		return nil, err
	}
	slices.SortFunc(a.tables, func(x, y *table.Table) int {
		return slices.Index(tableOrder, x.Name) - slices.Index(tableOrder, y.Name)
	})
	return a.tables, nil
}

// analysis is what the stages hand each other. One stage writes each field, and only stages after it read it.
type analysis struct {
	log      *history.Log
	settings Settings
	source   *metrics.Source

	responses    *estimate.Responses
	calibration  *estimate.Calibration
	now, earlier *findings.Detected
	ratedWeeks   []metrics.TaskWeek
	week         *metrics.Week
	figures      metrics.Figures

	mutex  sync.Mutex
	tables table.Set
}

// stages leads with the longest chain. Those that sort the attempts
// (times, journeys, groups, featured) come one after another, so that only one holds its array at a time.
func (a *analysis) stages() []stage {
	first := []stage{
		{"responses", a.indexResponses, nil},
		{"times", a.measureTimes, nil},
		{"calibration", a.calibrate, []string{"responses"}},
		{"counts", a.count, []string{"responses"}},
		{"mastery", a.replayTutor, []string{"responses", "times"}},
		{"students", a.listStudents, []string{"calibration", "counts", "mastery"}},
		{"findings-earlier", a.detectEarlier, []string{"calibration"}},
		{"findings-now", a.detectNow, []string{"calibration"}},
		{"findings", a.compareFindings, []string{"findings-earlier", "findings-now"}},
		{"journeys", a.followJourneys, []string{"students"}},
		{"groups", a.breakDownGroups, []string{"journeys"}},
		{"featured", a.featureTasks, []string{"groups", "findings"}},
	}
	replays := a.replayStages()
	replayed := table.Map(replays, func(s stage) string { return s.name })
	return slices.Concat(first, replays, []stage{
		{"models", a.compareModels, slices.Concat(replayed, []string{"calibration"})},
		{"tasks", a.sumUp, []string{"models", "journeys", "findings"}},
	})
}

func (a *analysis) publish(tables ...*table.Table) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.tables = append(a.tables, tables...)
}
