// Package analysis wires the models, the metrics and the findings: a log goes in, and the report's tables come out.
package analysis

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics"
	"example.com/pipeline/metrics/findings"
	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Run computes every table of the report. Unless ended is nil, it hears of each stage's end, from any goroutine.
func Run(ctx context.Context, log *history.Log, settings Settings, ended func(stage string, took time.Duration)) (table.Set, error) {
	if ended == nil {
		ended = func(string, time.Duration) {}
	}
	a := &analysis{log: log, settings: settings, source: metrics.NewSource(log, settings.Metrics)}
	if err := schedule(ctx, a.stages(), runtime.GOMAXPROCS(0), ended); err != nil {
		return nil, err
	}
	schema.Sort(a.tables)
	return a.tables, nil
}

// analysis is what the stages hand each other. One stage writes each field, and only stages after it read it.
type analysis struct {
	log      *history.Log
	settings Settings
	source   *metrics.Source

	responses    *estimate.Responses
	byStudent    grouping.Groups
	calibration  *estimate.Calibration
	now, earlier *findings.Detected
	ratedWeeks   []metrics.TaskWeek
	week         *metrics.Week
	figures      metrics.Figures

	mutex  sync.Mutex
	tables table.Set
}

// stages leads with the longest chains. The models' index of the attempts and the metrics' own are as large as a column
// each, so everything that needs the first ends before the second is made.
func (a *analysis) stages() []stage {
	indexed := slices.Concat([]stage{
		{"responses", a.indexResponses, nil},
		{"times", a.measureTimes, nil},
		{"calibration", a.calibrate, []string{"responses"}},
		{"findings-earlier", a.detectEarlier, []string{"calibration"}},
		{"findings-now", a.detectNow, []string{"calibration"}},
	}, a.replayStages(), []stage{
		{"mastery", a.replayTutor, []string{"responses", "times"}},
		{"counts", a.count, []string{"responses"}},
	})
	return append(indexed, []stage{
		{"by-student", a.groupByStudent, table.Map(indexed, func(s stage) string { return s.name })},
		{"findings", a.compareFindings, []string{"findings-earlier", "findings-now"}},
		{"requirements", a.measureRequirements, []string{"by-student"}},
		{"featured", a.featureTasks, []string{"findings", "counts"}},
		{"week", a.measureWeek, []string{"by-student"}},
		{"levels", a.measureLevels, []string{"by-student"}},
		{"groups", a.breakDownGroups, []string{"by-student"}},
		{"students", a.listStudents, []string{"by-student"}},
		{"models", a.compareModels, []string{"by-student"}},
		{"tasks", a.sumUp, []string{"week", "findings"}},
	}...)
}

func (a *analysis) publish(tables ...*table.Table) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.tables = append(a.tables, tables...)
}
