package metrics_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// run also checks what holds for every log: all tables in order, every column explained, and ratios in range.
func run(t testing.TB, log *history.Log) table.Set {
	t.Helper()
	settings := metrics.DefaultSettings()
	settings.Requirements.Measure = []string{"all"}
	set, err := metrics.Tables(t.Context(), log, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	if names := tableNames(set); !slices.Equal(append(names, schema.SettingsTable.Name), schema.TableNames()) {
		t.Fatalf("tables are %q", names)
	}
	for _, got := range set {
		if got.Absent != "" && got.Rows() > 0 {
			t.Errorf("%s has rows, and says %q", got.Name, got.Absent)
		}
		seen := map[string]bool{}
		for _, column := range got.Columns {
			if column.Title == "" || column.Meaning == "" || seen[column.Name] {
				t.Errorf("%s.%s is unexplained, or there twice", got.Name, column.Name)
			}
			seen[column.Name] = true
			if values := defined(column); column.Kind == table.KindRatio && len(values) > 0 && (slices.Min(values) < 0 || slices.Max(values) > 1) {
				t.Errorf("%s.%s is not between 0 and 1", got.Name, column.Name)
			}
		}
	}
	return set
}

func defined(column table.Column) (values []float64) {
	for row := range column.Values.Len() {
		if !column.IsNull(row) {
			values = append(values, column.Float(row))
		}
	}
	return values
}

func tableNames(set table.Set) []string {
	return table.Map(set, func(t *table.Table) string { return t.Name })
}

func simulated(t testing.TB, attempts int) *history.Log {
	t.Helper()
	options := simulate.DefaultOptions()
	options.Attempts, options.Groups, options.Efforts = attempts, 4, true
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func without(log *history.Log, drop func(*history.Log, *history.Values)) *history.Log {
	stripped, values := *log, log.Attempts.Values()
	drop(&stripped, &values)
	stripped.Attempts = history.NewAttempts(values)
	return &stripped
}

func TestALogGetsEveryTableThatItSupports(t *testing.T) {
	full := simulated(t, 5000)
	for absent, drop := range map[string]func(*history.Log, *history.Values){
		"": func(*history.Log, *history.Values) {},
		"this_week daily weekly hours returning requirement_weeks task_weeks task_trends ratings drift": func(l *history.Log, v *history.Values) {
			v.Start, v.End, v.Day, l.HasClock = nil, nil, nil, false
		},
		"hours":            func(l *history.Log, _ *history.Values) { l.HasClock = false },
		"times task_times": func(_ *history.Log, v *history.Values) { v.Time = nil },
		"groups group_effects task_groups task_efforts": func(l *history.Log, v *history.Values) { l.Dictionaries, v.Attributes = nil, nil },
		"levels phases concepts learning_curves":        func(l *history.Log, _ *history.Values) { l.Catalogue = testlog.Tasks(len(l.Catalogue.Tasks)) },
	} {
		isNotSimulated := func(t *table.Table) bool {
			return t.Name == "against_everyone" || t.Name == "answers" || t.Name == "changes"
		}
		set := slices.DeleteFunc(run(t, without(full, drop)), isNotSimulated)
		got := tableNames(slices.DeleteFunc(slices.Clone(set), func(t *table.Table) bool { return t.Absent == "" }))
		if strings.Join(got, " ") != absent {
			t.Errorf("absent tables are %q, want %q", got, absent)
		}
		for _, empty := range set {
			if empty.Rows() == 0 && empty.Absent == "" && !slices.Contains([]string{"findings", "finding_notes", "requirement_tasks", "files", "rejected"}, empty.Name) {
				t.Errorf("without %q, %s is empty and does not say why", absent, empty.Name)
			}
		}
	}
}

func TestTinyLogs(t *testing.T) {
	full := simulated(t, 2000)
	columns := func(set table.Set) (names []string) {
		for _, t := range set {
			names = append(names, table.Map(t.Columns, func(c table.Column) string { return t.Name + "." + c.Name })...)
		}
		return names
	}
	want := columns(run(t, full))
	timed := testlog.Attempt{Student: "a", Start: testlog.At("2024-01-01 10:00"), Seconds: 5, Solved: true, Group: "g"}
	for _, catalogue := range []history.Catalogue{testlog.Tasks(1), full.Catalogue} {
		for _, attempts := range [][]testlog.Attempt{nil, {{Student: "a"}}, {timed}, {timed, timed}} {
			set := run(t, testlog.New(catalogue, attempts))
			testlog.Expect(t, set.Get("summary"), "attempts", fmt.Sprint(len(attempts)))
			if got := columns(set); !slices.Equal(got, want) {
				t.Errorf("%d attempts give the columns %q", len(attempts), got)
			}
		}
	}
	testlog.Expect(t, run(t, testlog.New(history.Catalogue{}, nil)).Get("summary"), "as_of tasks success_ratio", "- 0 -")
}

func TestNoTableOutgrowsAWideLog(t *testing.T) {
	const n = 20_000
	attempts := make([]testlog.Attempt, n)
	for i := range attempts {
		attempts[i] = testlog.Attempt{
			Student: fmt.Sprint("secret", i/2), Task: i * 7 % (n / 4), Solved: i%3 > 0, Seconds: float32(i), Group: fmt.Sprint(i),
			Start: testlog.At("1991-01-01 00:00").Add(time.Duration(i) * 15 * time.Hour),
		}
	}
	for _, got := range run(t, testlog.New(testlog.Tasks(n/4), attempts)) {
		if got.Rows() > n || got.Name == "groups" && got.Rows() != 501 {
			t.Errorf("%s has %d rows", got.Name, got.Rows())
		}
		for _, column := range got.Columns {
			if texts, ok := column.Values.(*array.String); ok && strings.Contains(string(texts.ValueBytes()), "secret") != (column.Name == "student") {
				t.Errorf("student ids are astray in %s.%s", got.Name, column.Name)
			}
		}
	}
}

func TestASelectionGetsItsOwnFigures(t *testing.T) {
	log := simulated(t, 5000)
	v, middle := log.Attempts.Values(), log.Attempts.Calendar.FirstDay+40
	for name, selected := range map[string]*history.Log{
		"until": log.Select(history.Period{Until: &middle}, nil), "from": log.Select(history.Period{From: &middle}, nil),
		"a group": log.Select(history.Period{}, log.Having(history.Group, "north")),
		"retries": log.Select(history.Period{}, func(i int) bool { return !v.IsFirstTry(i) }),
	} {
		students := len(slices.Compact(slices.Sorted(slices.Values(selected.Attempts.Student.Values()))))
		set := run(t, selected)
		testlog.Expect(t, set.Get("summary"), "attempts students", fmt.Sprint(selected.Attempts.Len(), students))
		if everyone := testlog.Rows(set.Get("funnel"), "students share")[0]; everyone != fmt.Sprint(students, 1) {
			t.Errorf("%s: the funnel begins with %s", name, everyone)
		}
		if name == "retries" {
			testlog.Expect(t, set.Get("summary"), "retry_share first_try_ratio", "1 -")
		}
	}
}

func TestTablesDoNotDependOnTheCores(t *testing.T) {
	log := simulated(t, 30_000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := run(t, log)
	runtime.GOMAXPROCS(8)
	for i, got := range run(t, log) {
		if !array.RecordEqual(got.Record(), alone[i].Record()) {
			t.Errorf("%s differs", got.Name)
		}
	}
}

func TestCancellingStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set, err := metrics.Tables(ctx, simulated(t, 2000), metrics.DefaultSettings(), func(string, time.Duration) { cancel() })
	if set != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d tables and %v", len(set), err)
	}
}

// BenchmarkTables reports each stage's time for an attempt. Run it with -cpu 1, so that stages do not overlap.
func BenchmarkTables(b *testing.B) {
	log := simulated(b, 1_000_000)
	var mutex sync.Mutex
	spent := map[string]time.Duration{}
	ended := func(name string, took time.Duration) {
		mutex.Lock()
		defer mutex.Unlock()
		spent[name] += took
	}
	for b.Loop() {
		if _, err := metrics.Tables(b.Context(), log, metrics.DefaultSettings(), ended); err != nil {
			b.Fatal(err)
		}
	}
	for name, took := range spent {
		b.ReportMetric(float64(took)/float64(b.N*log.Attempts.Len()), name+"-ns/attempt")
	}
}
