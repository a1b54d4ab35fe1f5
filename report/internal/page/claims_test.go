package page

import (
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func TestRejectedRowsAreToldOnce(t *testing.T) {
	log := simulated(t, 3000, 18)
	log.Files = []history.File{{Name: "week.csv", Role: history.RoleAttempts, Rows: 3777, Rejected: 777}}
	root := checkSound(t, written(t, reportOn(t, log)))
	if week := root.one(t, "#week").text(); strings.Count(week, " 777 ") != 1 {
		t.Errorf("want the 777 rows once in: %s", week)
	}
	root.one(t, "#data").mustSay(t, "777 of the 3,777 rows in week.csv", "mend the export")
}

// withTimes is a log in which each task is solved by one student for each of its times.
func withTimes(t *testing.T, times ...[]float32) *history.Log {
	var values history.Values
	for task, list := range times {
		for student, seconds := range list {
			values.Student, values.Task = append(values.Student, int32(student)), append(values.Task, int32(task))
			values.Solved, values.Time = append(values.Solved, 1), append(values.Time, seconds)
		}
	}
	log := simulated(t, 500, len(times))
	log.Attempts, log.HasClock, log.Dictionaries = history.NewAttempts(values), false, nil
	return log
}

func TestIdleAndScantTimesAreMarked(t *testing.T) {
	s := newSource(reportOn(t, withTimes(t,
		[]float32{500, 600, 700, 600, 600, 7200, 7200, 7200, 7200, 7200, 7200},
		[]float32{10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 7200},
		[]float32{3000, 3000},
	)))
	_, time := s.taskFields(allTime)
	for row, want := range [][3]string{{"2 h", "(10 min)", "long"}, {"10 s", "", ""}, {"50 min", "", "few"}} {
		var c cell
		time.fill(&c, row)
		if got := [3]string{c.text, c.aside, strings.TrimRight(c.class, "0123")}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFewStudentsMakeNoTaskTheHardest(t *testing.T) {
	log := withTimes(t, []float32{1, 2}, []float32{3}, []float32{4})
	if hardest := newSource(reportOn(t, log)).tasks.Hardest; len(hardest) > 0 {
		t.Errorf("the hardest are %v", hardest)
	}
}

func TestALevelShowsItsOwnFinding(t *testing.T) {
	report := reportOn(t, simulated(t, 3000, 18))
	findings := report.Tables.Get("findings")
	*findings = *findingsTable("uneven-phase - new")
	for i, column := range findings.Columns {
		if column.Name == "level" {
			findings.Columns[i] = table.Text("level", "", "", []string{"2"})
		}
	}
	root := checkSound(t, written(t, report))
	root.one(t, "#level-2").mustSay(t, "uneven-phase - new")
	if other := root.one(t, "#level-1").text(); strings.Contains(other, "uneven") {
		t.Errorf("level 1 says %s", other)
	}
}

func TestCalibrationLeavesOutThinBins(t *testing.T) {
	bins := fullBins(table.New("", "", "", table.Text("model", "", "", []string{"a", "a"}), table.Integer("attempts", "", "", []int{1, 500})))
	if got := bins.floats("a", schema.Attempts); len(got) != 1 || got[0] != 500 {
		t.Errorf("got %v", got)
	}
}
