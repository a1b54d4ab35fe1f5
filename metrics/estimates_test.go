package metrics_test

import (
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func TestResumedAttemptsLeaveALargeLogsStatusesAlone(t *testing.T) {
	options := simulate.DefaultOptions()
	options.Groups, options.Faults = 2, []string{"misplaced", "slow", "dropout"}
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	resumed := without(log, func(l *history.Log, v *history.Values) {
		v.Day = slices.Clone(v.Day)
		for i := 0; i < len(v.Day); i += 1000 {
			v.Day[i] = l.Attempts.Calendar.LastDay - arrow.Date32(i/1000%3)
		}
		for i, day := range log.Attempts.Values().Day {
			v.Day[i] = max(v.Day[i], day)
		}
	})
	statuses := func(log *history.Log) []string {
		return slices.Sorted(slices.Values(table.Map(schema.FindingsTable.In(run(t, log)).All(), func(row table.Row) string {
			return schema.FindingID.At(row) + " " + string(schema.Status.At(row))
		})))
	}
	want := statuses(log)
	if diff := cmp.Diff(want, statuses(resumed)); diff != "" || len(want) < len(options.Faults) {
		t.Errorf("of %d findings: %s", len(want), diff)
	}
}
