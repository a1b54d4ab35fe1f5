//go:build cgo

package metrics_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/internal/testutil"
)

func TestStepiksStepsAreFoundAndLast(t *testing.T) {
	set := run(t, read(t, "data/other/stepik.zip", asOf("2016-10-16")))
	for _, want := range []string{"32795 detected easier", "31979 detected harder", "33994 detected harder"} {
		if got := testlog.Rows(set.Get("changes"), "task source verdict"); !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	got := testlog.Rows(set.Get("findings"), "kind task status")
	if !slices.Contains(got, "changed 33994 new") && !slices.Contains(got, "changed 33994 continuing") {
		t.Errorf("33994 is not open in %q", got)
	}
}

func TestDamageWhoseEstimateWaversStaysOpen(t *testing.T) {
	for _, day := range []string{"2016-12-11", "2016-12-18"} {
		got := testlog.Rows(run(t, read(t, "data/other/stepik.zip", asOf(day))).Get("findings"), "kind task status")
		if !slices.Contains(got, "changed 31983 continuing") {
			t.Errorf("as of %s, 31983 does not continue in %q", day, got)
		}
	}
}

func TestMsatbsTasksDifferAsMantelAndHaenszelSay(t *testing.T) {
	set := run(t, read(t, "data/other/msatb.csv.gz"))
	file, err := os.Open(testutil.Shared(t, "data/oracle/msatb-dif.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	oracle, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range oracle[1:] {
		want, _ := strconv.ParseFloat(row[1], 64)
		if got := lookUp(t, set.Get("task_groups"), "task", row[0], "effect"); !(math.Abs(got-want) < 0.1) {
			t.Errorf("%s: %.3f, want %.3f", row[0], got, want)
		}
	}
	testlog.Expect(t, set.Get("findings"), "kind task group", "unfair Item49 male")
}
