package power

import (
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics/findings"
)

// found is a row of the findings table.
type found struct{ kind, task, name, level, status, evidence, action string }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func calibrated(t testing.TB, log *history.Log) *estimate.Calibration {
	columns := estimate.ColumnsOf(log)
	columns.Time = nil
	return must(estimate.Calibrate(t.Context(), must(estimate.NewResponses(columns)), estimate.DefaultSettings()))
}

func detect(t testing.TB, log *history.Log) *findings.Detected {
	return must(findings.Detect(t.Context(), log, calibrated(t, log), findings.DefaultSettings()))
}

func rowsOf(result *findings.Result) []found {
	rows := make([]found, result.Table.Rows())
	for i := range rows {
		text := func(column string) string { return result.Table.Col(column).Text(i) }
		rows[i] = found{text("kind"), text("task"), text("name"), text("level"), text("status"), text("evidence"), text("action")}
	}
	return rows
}

// open returns a log's findings, without regard to the week before.
func open(t testing.TB, log *history.Log) []found {
	return rowsOf(findings.Compare(detect(t, log), nil, findings.DefaultSettings()))
}

// withStatus returns a log's findings as a report has them.
func withStatus(t testing.TB, log *history.Log) []found {
	_, last, _ := log.Attempts.Span()
	return rowsOf(findings.Compare(detect(t, log), detect(t, log.Select(history.Period{Until: new(last - 7)}, nil)), findings.DefaultSettings()))
}

func simulated(t testing.TB, seed int, change func(*simulate.Options)) (*history.Log, *simulate.Truth) {
	o := simulate.DefaultOptions()
	o.Seed = uint64(seed)
	change(&o)
	log, truth, err := simulate.Generate(o)
	if err != nil {
		t.Fatal(err)
	}
	return log, truth
}

func BenchmarkDetect(b *testing.B) {
	log, _ := simulated(b, 1, func(o *simulate.Options) { o.Attempts, o.Faults = 1_000_000, taskKinds })
	calibration := calibrated(b, log)
	for b.Loop() {
		must(findings.Detect(b.Context(), log, calibration, findings.DefaultSettings()))
	}
}
