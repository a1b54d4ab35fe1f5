//go:build cgo

package metrics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/internal/testutil"
	"example.com/pipeline/table"
)

const roboMission = "data/robomission/exports"

func read(t *testing.T, path string, adjust ...func(*ingest.Request)) *history.Log {
	t.Helper()
	request := ingest.Request{Paths: []string{testutil.Shared(t, path)}, Settings: ingest.DefaultSettings(), Scratch: t.TempDir()}
	for _, change := range adjust {
		change(&request)
	}
	exports, err := ingest.Read(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return exports.Log
}

func asOf(day string) func(*ingest.Request) {
	return func(r *ingest.Request) { r.AsOf, _ = time.Parse(time.DateOnly, day) }
}

// lookUp returns a number from the row that has a key in some column.
func lookUp(t *testing.T, from *table.Table, keyColumn, key, column string) float64 {
	t.Helper()
	row := slices.Index(testlog.Rows(from, keyColumn), key)
	if row < 0 {
		t.Fatalf("%s has no %s %s", from.Name, keyColumn, key)
	}
	return from.Col(column).Float(row)
}

// printed checks a figure to the digits in which it was published.
func printed(t *testing.T, what string, got float64, want string) {
	t.Helper()
	_, decimals, _ := strings.Cut(want, ".")
	if text := fmt.Sprintf("%.*f", len(decimals), got); text != want {
		t.Errorf("%s is %s, want %s", what, text, want)
	}
}

func TestRoboMissionFigures(t *testing.T) {
	set := run(t, read(t, roboMission))
	testlog.Expect(t, set.Get("summary"), "as_of attempts solved success_ratio students students_solved tasks",
		"2018-03-09 11117 9594 0.863 970 820 86")
	requirement := func(name, column string) float64 {
		return lookUp(t, set.Get("requirements"), "requirement", name, column)
	}
	printed(t, "solved in 15 minutes", requirement("solved-in-15-minutes", "measured"), "0.838")
	printed(t, "first tasks in 2 minutes", requirement("first-tasks-in-2-minutes", "measured"), "0.670")
	for name, want := range map[string]string{"level-2-in-10-minutes": "344 of 542", "basic-concepts-in-first-hour": "46 of 156"} {
		cases := requirement(name, "cases")
		if got := fmt.Sprintf("%.0f of %.0f", requirement(name, "measured")*cases, cases); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
		printed(t, name+" over all", requirement(name, "cases_all"), "970")
	}
	if verdicts := testlog.Rows(set.Get("requirements"), "verdict"); slices.Contains(verdicts, "not measurable") {
		t.Errorf("verdicts are %q", verdicts)
	}
	hours := func(column string) float64 { return floats.Sum(set.Get("daily").Col(column).Floats()) }
	printed(t, "uncapped hours", hours("solving_hours_raw"), "858")
	const idleTabs = 83
	printed(t, "hours in idle tabs", hours("solving_hours_raw")-hours("solving_hours")+idleTabs, "514")
	printed(t, "the median of slalom-position-testing",
		math.Floor(lookUp(t, set.Get("tasks"), "name", "slalom-position-testing", "median_time")), "3137")
	checkRoboMissionDifficulties(t, set)
}

func checkRoboMissionDifficulties(t *testing.T, set table.Set) {
	level := func(label string) float64 { return lookUp(t, set.Get("levels"), "level", label, "difficulty") }
	if level("7") <= level("8") {
		t.Errorf("level 7 (%.2f) is not harder than level 8 (%.2f)", level("7"), level("8"))
	}
	tasks := set.Get("tasks")
	task := func(name string) float64 { return lookUp(t, tasks, "name", name, "difficulty") }
	var hardest []string
	for row := range tasks.Rows() {
		if tasks.Col("level").Text(row) == "3" && tasks.Col("difficulty").Float(row) >= min(task("clean-your-path"), task("find-the-path")) {
			hardest = append(hardest, tasks.Col("name").Text(row))
		}
	}
	if len(hardest) != 2 {
		t.Errorf("the hardest tasks of level 3 are %q", hardest)
	}
}

func TestRoboMissionsLastWeekOnlySeemsBetter(t *testing.T) {
	set := run(t, read(t, roboMission))
	for monday, want := range map[string][2]string{"2018-02-26": {"0.82", "0.73"}, "2018-03-05": {"0.93", "0.87"}} {
		printed(t, "success from "+monday, lookUp(t, set.Get("weekly"), "date", monday, "success_ratio"), want[0])
		printed(t, "expected from "+monday, lookUp(t, set.Get("weekly"), "date", monday, "expected_success_ratio"), want[1])
	}
	if changes := testlog.Rows(set.Get("this_week"), "measure change"); !slices.Contains(changes, "success_ratio ~") {
		t.Errorf("changes are %q", changes)
	}
	note := set.Get("summary").Col("week_dominance").Text(0)
	if !strings.HasPrefix(note, "One class") || !strings.HasSuffix(note, "One student made 32% of the attempts of the week before.") {
		t.Errorf("the note is %q", note)
	}
}

func TestRoboMissionWithPhases(t *testing.T) {
	catalogue := testutil.Shared(t, "data/robomission/catalogue-2018-10")
	set := run(t, read(t, roboMission, func(r *ingest.Request) { r.Settings.Catalogue = catalogue }))
	reached := set.Get("phases").Col("reached").Floats()
	if len(reached) == 0 || reached[0] != 970 || slices.Max(reached[1:]) >= 970 {
		t.Errorf("the phases are reached by %v", reached)
	}
	if next := testlog.Rows(set.Get("students"), "next_task"); slices.Contains(next, "25") || next[0] == "-" {
		t.Errorf("the tutor offers the retired task 25, or none: %q", next[:10])
	}
}

func TestStatusAgreesWithTheReportOfAWeekEarlier(t *testing.T) {
	open := func(set table.Set, statuses ...string) (keys []string) {
		for _, row := range testlog.Rows(set.Get("findings"), "status kind task level phase") {
			if status, key, _ := strings.Cut(row, " "); slices.Contains(statuses, status) && !strings.HasPrefix(key, "data") {
				keys = append(keys, key)
			}
		}
		return slices.Sorted(slices.Values(keys))
	}
	remembered := open(run(t, read(t, roboMission)), "continuing", "gone")
	reported := open(run(t, read(t, roboMission, asOf("2018-03-02"))), "new", "continuing")
	if len(reported) == 0 || !slices.Equal(remembered, reported) {
		t.Errorf("a week earlier the findings were\n%q, but the statuses imply\n%q", reported, remembered)
	}
}

func TestStepikRetries(t *testing.T) {
	summary := run(t, read(t, "data/other/stepik.zip")).Get("summary")
	testlog.Expect(t, summary, "attempts solved", "509104 222705")
	for column, want := range map[string]string{"success_ratio": "0.44", "first_try_ratio": "0.63", "eventual_ratio": "0.98"} {
		printed(t, column, summary.Col(column).Float(0), want)
	}
}

func TestOtherRealLogsGetEveryTable(t *testing.T) {
	testlog.Expect(t, run(t, read(t, "data/other/datashop-student-step.txt")).Get("summary"), "attempts solved tasks", "9999 8741 2315")
	testlog.Expect(t, run(t, read(t, "data/other/lsat.csv")).Get("summary"), "as_of students tasks median_time", "- 1000 5 -")
	testlog.Expect(t, run(t, read(t, "data/other/pisa2018.csv")).Get("summary"), "as_of students tasks", "- 500 12")
}
