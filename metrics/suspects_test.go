package metrics_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/table"
)

// lesson is a hundred students who take a minute over each of 25 tasks, and whatever an account "odd" adds.
func lesson(timed bool, tries, tasks int, seconds float32, success int) []testlog.Attempt {
	var attempts []testlog.Attempt
	add := func(student string, day, try, task int, seconds float32, solved bool) {
		start := testlog.At("2024-01-01 10:00").AddDate(0, 0, day).Add(time.Duration(float32(try)*seconds) * time.Second)
		if !timed {
			seconds = 0
		}
		attempts = append(attempts, testlog.Attempt{Student: student, Task: task, Start: start, Seconds: seconds, Solved: solved})
	}
	for student := range 100 {
		for task := range 25 {
			add(fmt.Sprint(student), student/5, task, task, 60, (student*7+task*3)%10 < 4+student%4)
		}
	}
	for try := range tries {
		add("odd", 1, try, try%tasks, seconds, try%10 < success)
	}
	return attempts
}

func reasons(set table.Set) map[string]string {
	marked, students := map[string]string{}, set.Get("students")
	for row, reason := range students.Col("suspect").Texts() {
		if reason != "" {
			marked[students.Col("student").Text(row)] = reason
		}
	}
	return marked
}

func TestAccountsOfAnUnusualPaceAreMarked(t *testing.T) {
	for name, c := range map[string]struct {
		attempts         []testlog.Attempt
		reason, evidence string
	}{
		"a script":      {lesson(true, 3000, 25, 1, 10), "3,000 of 3,000 timed attempts", "median time 1 s against 1 min"},
		"on one task":   {lesson(true, 300, 1, 1, 10), "300 of 300 timed attempts", "at 1 task: at name-t0"},
		"a guesser":     {lesson(true, 10, 25, 2, 2), "10 of 10 timed first tries", "hardly moves"},
		"by the clock":  {lesson(false, 25, 25, 7, 10), "25 of 25 first tries were right, at about 8 times", "highest abilities, such accounts hold 1"},
		"able and fast": {lesson(true, 25, 25, 15, 10), "", ""},
		"a few slips":   {lesson(true, 4, 25, 1, 0), "", ""},
	} {
		set := run(t, testlog.New(testlog.Tasks(25), c.attempts))
		marked, found := reasons(set), evidenceOf(set, "suspect")
		if want := min(len(c.reason), 1); len(marked) != want || len(found) != want || !strings.HasPrefix(marked["odd"], c.reason) ||
			!strings.Contains(found[""], c.evidence) || strings.Contains(found[""], "odd") {
			t.Errorf("%s: marked %q, found %q", name, marked, found)
		}
		if rows := strings.Join(testlog.Rows(set.Get("findings"), "kind status"), ","); strings.Contains(rows, "suspect new") {
			t.Errorf("%s was there a week earlier: %s", name, rows)
		}
	}
}

func TestEachTaskHasItsShareOfRapidGuesses(t *testing.T) {
	tasks := run(t, testlog.New(testlog.Tasks(26), lesson(true, 2, 25, 3, 0))).Get("tasks")
	if got := testlog.Rows(tasks, "rapid_guess_ratio"); got[1] != "0.0099" || got[2] != "0" || got[25] != "-" {
		t.Errorf("got %q", got)
	}
}

func TestADrillsRapidRetriesMarkNobody(t *testing.T) {
	attempts := lesson(true, 0, 1, 0, 0)
	for _, a := range attempts {
		a.Start, a.Seconds = a.Start.Add(time.Hour), 2
		attempts = append(attempts, a, a)
	}
	if marked := reasons(run(t, testlog.New(testlog.Tasks(25), attempts))); len(marked) > 0 {
		t.Errorf("%d are marked", len(marked))
	}
}

func TestSuspectsInWholeLogs(t *testing.T) {
	if marked := reasons(run(t, simulated(t, 100_000))); len(marked) > 0 {
		t.Errorf("a clean simulated log has %q", marked)
	}
	marked := reasons(run(t, read(t, "other/stepik.zip")))
	if maps.DeleteFunc(marked, func(_, reason string) bool { return !strings.HasPrefix(reason, "65 of 65 first tries") }); len(marked) != 1 {
		t.Errorf("Stepik's flawless account: %q", marked)
	}
}
