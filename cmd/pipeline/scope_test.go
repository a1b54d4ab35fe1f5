package main

import (
	"path/filepath"
	"testing"
)

const twoClasses = `student,task,solved,start,group,skill
pupil-a,t1,0,2025-01-06 10:00:00,7b,area
pupil-b,t1,1,2025-01-07 10:00:00,../8 A,area
pupil-a,t1,1,2025-01-14 10:00:00,7b,area
pupil-c,t1,1,2025-01-15 10:00:00,7b,area
pupil-b,t2,1,2025-01-16 10:00:00,../8 A,sums
`

func TestATermOrAGroupGetsAFolderOfItsOwnAndTellsNobody(t *testing.T) {
	w := newWorkplace(t)
	w.write("log.csv", twoClasses)
	w.write("tell.toml", `on_success = "touch told"`)
	for pattern, c := range map[string]struct {
		flags              []string
		attempts, students int
		says               string
	}{
		"from-2025-01-13":                  {[]string{"--from", "2025-01-13"}, 3, 3, "The period of"},
		"from-2025-01-07-as-of-2025-01-14": {[]string{"--from", "2025-01-07", "--as-of", "2025-01-14"}, 2, 2, "The period of"},
		"group-7b":                         {[]string{"--group", "7b"}, 3, 2, "Against everyone"},
		"group--8-a-7b-*":                  {[]string{"--group", "7b", "--group", "../8 A"}, 5, 3, "No other student tried"},
	} {
		w.run(0, append([]string{"run", "log.csv", "--config", "tell.toml"}, c.flags...)...)
		folders := must(filepath.Glob(w.path("reports/" + pattern)))
		if len(folders) != 1 {
			t.Fatalf("%q wrote %q", c.flags, must(filepath.Glob(w.path("reports/*"))))
		}
		folder := "reports/" + filepath.Base(folders[0])
		if got := w.summary(folder); got.Attempts != c.attempts || got.Students != c.students {
			t.Errorf("%q: %d attempts by %d students", c.flags, got.Attempts, got.Students)
		}
		w.contains(w.read(folder+"/report.html"), c.says)
	}
	if w.exists("told") || w.exists("reports/latest") || w.exists("reports/index.html") {
		t.Error("a report on a part is taken for the weekly one")
	}
	w.contains(w.run(0, "query", "SELECT count(*) AS n FROM attempts", "log.csv", "--from", "2025-01-13", "--group", "7b").stdout, "n\n2\n")
}

func TestAScopeWithoutAttemptsIsRefused(t *testing.T) {
	w := newWorkplace(t)
	w.write("log.csv", twoClasses)
	w.write("bare.csv", "student,task,solved\na,t,1\n")
	w.contains(w.run(3, "run", "log.csv", "--group", "7c").stderr, `"7c"`, `"7b"`)
	w.contains(w.run(3, "run", "log.csv", "--from", "2025-02-01").stderr, "2025-01-16")
	w.contains(w.run(3, "run", "bare.csv", "--group", "7b").stderr, "--column group=")
	w.contains(w.run(3, "run", "bare.csv", "--from", "2025-02-01").stderr, "needs dates")
	w.contains(w.run(2, "run", "log.csv", "--from", "1.2.2025").stderr, "--from")
	w.contains(w.run(2, "run", "log.csv", "--from", "2025-02-01", "--as-of", "2025-01-01").stderr, "after --as-of")
}
