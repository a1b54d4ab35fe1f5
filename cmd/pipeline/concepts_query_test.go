package main

import (
	"fmt"
	"strings"
	"testing"
)

// conceptsBundle has 30 students who try 60 tasks. All find division hard, and pupil-7 alone fails at adding.
func conceptsBundle(w *workplace) {
	log, catalogue := "student,task,solved,skill\n", "task,concepts\n"
	for task := range 60 {
		catalogue += fmt.Sprintf("t%d,%s\n", task, [...]string{"adding", "doubling", "division"}[task%3])
	}
	for student := range 30 {
		for task := range 60 {
			solved := (student+task/3)%5 < [...]int{4, 4, 1}[task%3] && (student != 7 || task%3 != 0)
			log += fmt.Sprintf("pupil-%d,t%d,%v,\n", student, task, solved)
		}
	}
	w.write("bundle/attempts.csv", log+"pupil-0,t0,true,reading~~adding\n")
	w.write("bundle/tasks.csv", catalogue)
}

func TestSQLReachesConceptsForecastsAndStandings(t *testing.T) {
	w := newWorkplace(t)
	conceptsBundle(w)
	const logLoss = "-avg(ln(if(solved, forecast, 1 - forecast)))"
	for sql, want := range map[string]string{
		"SELECT concepts FROM attempts WHERE position IN (3, 1801) ORDER BY position":                                  "division\n\"adding;reading\"\n",
		"SELECT abs(" + logLoss + " - (SELECT log_loss FROM models WHERE model = 'recent-form')) < 1e-6 FROM attempts": "true\n",
		"SELECT student, weakest_concepts FROM students WHERE weakest_concepts IS NOT NULL":                            "pupil-7,adding\n",
		"SELECT student, concept, attempts, solved, standing < 0.5 FROM student_concepts WHERE weak":                   "pupil-7,adding,20,0,true\n",
		"SELECT count(*), count(*) FILTER (concept = 'division' AND standing < 0.4) FROM student_concepts":             "91,30\n",
	} {
		if _, got, _ := strings.Cut(w.run(0, "query", sql, "bundle").stdout, "\n"); got != want {
			t.Errorf("%s gave %q, want %q", sql, got, want)
		}
	}
	w.write("plain.csv", firstWeek)
	w.contains(w.run(0, "query", "SELECT count(*) AS n FROM student_concepts", "plain.csv").stdout, "n\n0\n")
}

func TestSectionsReachStandingsButThePageShowsNoIDs(t *testing.T) {
	w := newWorkplace(t)
	conceptsBundle(w)
	w.write("sections/1 before.sql", "SELECT count(*) AS n FROM attempts")
	w.write("sections/2 first.sql", "SELECT forecast FROM attempts WHERE position = 1")
	w.write("sections/3 weak.sql", "SELECT concept AS shown, string_agg(student[7:], ' ') AS hidden FROM student_concepts WHERE weak GROUP BY 1")
	w.run(0, "run", "bundle", "--sections", "sections")
	w.contains(w.read("reports/latest/tables/2 first.csv"), "forecast\n0.5\n")
	w.contains(w.read("reports/latest/tables/3 weak.csv"), "adding,7")
	if page := w.read("reports/latest/report.html"); !strings.Contains(page, ">shown<") || strings.Contains(page, ">hidden<") {
		t.Error("the page should show the concept, and not the students")
	}
}
