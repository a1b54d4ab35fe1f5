package power

import (
	"slices"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// found is a row of the findings table.
type found struct{ kind, task, name, level, status, evidence, action, concept, about, subject string }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withStatus returns a log's findings as its report has them.
func withStatus(t testing.TB, log *history.Log) []found {
	return findingsIn(tablesOf(t, log))
}

func tablesOf(t testing.TB, log *history.Log) table.Set {
	return must(metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil))
}

func findingsIn(tables table.Set) []found {
	findings := schema.FindingsTable.In(tables)
	rows := make([]found, findings.Rows())
	for i := range rows {
		text := func(column string) string { return findings.Col(column).Text(i) }
		rows[i] = found{text("kind"), text("task"), text("name"), text("level"), text("status"), text("evidence"), text("action"), text("concept"), text("about"), text("subject")}
	}
	return rows
}

// open leaves out the findings that have gone.
func open(t testing.TB, log *history.Log) []found {
	return withoutGone(withStatus(t, log))
}

func withoutGone(rows []found) []found {
	return slices.DeleteFunc(rows, func(f found) bool { return f.status == string(schema.Gone) })
}

func simulated(t testing.TB, seed int, change func(*simulate.Options)) (*history.Log, *simulate.Truth) {
	if testing.Short() {
		t.Skip("a study of many simulated logs")
	}
	o := simulate.DefaultOptions()
	o.Seed = uint64(seed)
	change(&o)
	log, truth, err := simulate.Generate(o)
	if err != nil {
		t.Fatal(err)
	}
	return log, truth
}
