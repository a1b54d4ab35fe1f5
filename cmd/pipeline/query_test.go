package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/pipeline/internal/testutil"
)

func TestQuery(t *testing.T) {
	w := newWorkplace(t)
	w.write("bundle/attempts.csv", firstWeek+"pupil-b,=1+1,false,2025-01-08 10:05:00,164.497\n")
	w.write("bundle/feedback.csv", "inserted;comment\n2025-01-07;Too hard\n")
	w.write("bundle/students.csv", "id,credits\n1,5\n2,7\n")
	w.write("count.sql", "\ufeff-- title: Count\r\nSELECT count(*) AS n FROM Attempts;\r\n")
	for sql, want := range map[string]string{
		"count.sql": "n\n4\n",
		`SELECT student, task, solved, start, time, "group" FROM attempts WHERE position = 4`: "student,task,solved,start,time,group\n" +
			"pupil-b,'=1+1,false,2025-01-08T10:05:00Z,164.497,\n",
		"SELECT median_time FROM tasks WHERE task = 't1'":                                                  "median_time\n20\n",
		"SELECT task FROM tasks WHERE false":                                                               "task\n",
		"SELECT TIMESTAMP '2025-01-06 10:00' AS clock, 'infinity'::DATE AS d, '-infinity'::TIMESTAMP AS t": "clock,d,t\n2025-01-06T10:00:00,,\n",
		"SELECT 18446744073709551615::UBIGINT AS hash":                                                     "hash\n18446744073709551615\n",
		"SELECT 1 // 0 AS a, 1 % 0 AS b, list_transform([1], x -> x + 1)[1] AS c, 'ab' ~ 'a' AS d":         "a,b,c,d\n,,2,false\n",
		"SELECT '2025-01-06 10:00+01'::TIMESTAMPTZ_NS AS instant":                                          "instant\n2025-01-06T09:00:00Z\n",
		"SELECT comment FROM feedback":                                                                     "comment\nToo hard\n",
		"SELECT sum(credits) AS c, (SELECT count(*) FROM students) AS s FROM bundle_students":              "c,s\n12,2\n",
	} {
		if got := w.run(0, "query", sql, "bundle").stdout; got != want {
			t.Errorf("%s gave %q, want %q", sql, got, want)
		}
	}
	w.contains(w.run(0, "query", "SHOW TABLES", "bundle", "--format", "table").stdout, "attempts", "findings")
	w.contains(w.run(2, "query", "FROM nowhere", "bundle").stderr, "no table nowhere", "tasks", "feedback", "bundle_students")
	w.contains(w.run(2, "query", "COPY attempts TO 'copy.csv'", "bundle").stderr, "one query")
	w.contains(w.run(2, "query", "FROM attempts WHERE student = $1", "bundle").stderr, "cannot have parameters")
	w.contains(w.run(2, "query", "PIVOT attempts ON solved", "bundle").stderr, "list its values")
	w.contains(w.run(0, "query", "PIVOT attempts ON task IN ('t1') USING count(*) GROUP BY solved", "bundle").stdout, "true,2")
	if said := w.run(2, "query", "SELECT task::INTEGER FROM attempts", "bundle", "--format", "table").stderr; strings.Contains(said, "query(") {
		t.Errorf("the error shows SQL that the user did not write: %s", said)
	}
	w.contains(w.run(0, "query", "count.sql", "bundle", "--as-of", "2025-01-06").stdout, "n\n2\n")
}

func TestABrokenSectionDoesNotStopTheRest(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.write("settings.toml", "section_timeout_seconds = 3")
	broken := map[string][2]string{
		"typo":    {"SELECT tusk FROM attempts", "tusk"},
		"latin":   {"SELECT 'caf\xe9'", "UTF-8"},
		"Tasks":   {"SELECT 1", "rename the file"},
		"chart":   {"-- chart: bar x=task y=n\nSELECT task, task AS n FROM tasks", "holds no numbers"},
		"endless": {"SELECT count(*) FROM range(1e15::BIGINT) WHERE sin(range) = 2 * cos(range)", "section_timeout_seconds"},
	}
	for name, section := range broken {
		w.write("sections/"+name+".sql", section[0])
	}
	w.write("sections/per task.sql", "-- title: Tries <b>\n-- chart: bar\nSELECT task, count(*) AS tries FROM attempts GROUP BY 1 ORDER BY 1")
	warnings := w.run(0, "run", "1.csv", "--sections", "sections", "--config", "settings.toml").stderr
	page := w.read("reports/latest/report.html")
	for name, section := range broken {
		w.contains(warnings, name+".sql", section[1])
		w.contains(page, section[1])
	}
	w.contains(page, "Tries &lt;b&gt;")
	if got := w.read("reports/latest/tables/per task.csv"); got != "task,tries\nt1,2\nt2,1\n" || strings.Contains(warnings, "per task") {
		t.Errorf("got %q and %s", got, warnings)
	}
}

func TestAReaderThatStopsEarlyLeavesNothingBehind(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.env = append(w.env, "TMPDIR="+w.path("tmp"))
	w.contains(w.run(1, "check", "1.csv").stderr, "TMPDIR")
	w.check(os.Mkdir(w.path("tmp"), 0o700))
	command := w.command("query", "FROM attempts, range(1000000)", "1.csv")
	rows := must(command.StdoutPipe())
	w.check(command.Start())
	must(io.CopyN(io.Discard, rows, 10))
	w.check(rows.Close())
	if err, left := command.Wait(), must(os.ReadDir(w.path("tmp"))); err != nil || len(left) > 0 {
		t.Errorf("ended with %v, and left %v", err, left)
	}
}

func TestThePageKeepsTasksWhoseIDsStudentsShare(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", "student,task,solved\na,a,1\nb,b,0\n10,a,1\n")
	w.write("sections/ids.sql", "SELECT task, '10' AS hour FROM tasks")
	w.run(0, "run", "1.csv", "--sections", "sections")
	if strings.Contains(w.read("reports/latest/report.html"), "Student ids are only in the workbook and in tables/ids.csv") {
		t.Error("a column was taken for student ids")
	}
}

func TestASectionOfNothingButIDsIsNotCalledEmpty(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.write("sections/ids.sql", "SELECT student FROM students")
	w.write("sections/none.sql", "SELECT task FROM tasks WHERE false")
	w.run(0, "run", "1.csv", "--sections", "sections")
	ids, none, _ := strings.Cut(w.read("reports/latest/report.html"), `id="own-none"`)
	w.contains(ids, "Every column of this query holds student ids", "tables/ids.csv")
	w.contains(none, "The query gave no rows")
}

func TestThePageShowsNoIDsHoweverASectionDisguisesThem(t *testing.T) {
	w := newWorkplace(t)
	// Students, tasks and counts are all small numbers here, but for two students.
	log := "student,task,solved\n9005600,1,1\nann.lee@example.org,1,1\n"
	for student := 1; student <= 40; student++ {
		log += strings.Repeat(fmt.Sprintf("%d,%d,1\n", student, 1+student%9), 1+student%3)
	}
	w.write("bundle/attempts.csv", log)
	w.write("bundle/feedback.csv", "pupil_id,author,comment\n3,9005600,Too hard\n4,9005600,I am Ann.Lee@example.org\n")
	const numbered = "(FROM attempts WHERE student NOT LIKE '%@%' AND student <> '9005600')"
	hidden := map[string]string{
		"renamed":  "SELECT student AS hidden, 'kept' AS shown FROM attempts ORDER BY position DESC LIMIT 3",
		"as tasks": "SELECT student AS hidden, task AS shown FROM attempts WHERE position BETWEEN 3 AND 9",
		"cast":     "SELECT student::INTEGER AS hidden, count(*) AS shown FROM attempts WHERE position > 2 GROUP BY 1",
		"listed":   "SELECT task AS shown, list(student) AS hidden FROM attempts GROUP BY 1",
		"joined":   "SELECT 'pupil ' || string_agg(student, '') AS hidden, count(*) AS shown FROM students",
		"cut":      "SELECT split_part(student, '@', 1) AS hidden, 0.5 AS shown FROM attempts WHERE position = 2",
		"among":    "SELECT if(position = 9, student::INTEGER, 1000 + position) AS hidden, 'kept' AS shown FROM attempts WHERE position > 2",
		"narrow":   "SELECT max(TRY(student::INTEGER * 100)) // 100 AS hidden, 'kept' AS shown FROM attempts",
		"bundled":  "SELECT pupil_id AS hidden, author AS hidden_too, comment AS shown FROM feedback",
		"counted":  "SELECT task AS shown, count(DISTINCT student) AS shown_too FROM " + numbered + " GROUP BY 1",
	}
	for name, sql := range hidden {
		w.write("sections/"+name+".sql", sql)
	}
	w.write("sections/failing.sql", "SELECT error(student) FROM attempts")
	w.run(0, "run", "bundle", "--sections", "sections")
	page := w.read("reports/latest/report.html")
	if shown, ids := strings.Count(page, ">shown<")+strings.Count(page, ">shown_too<"), regexp.MustCompile(`(?i)>hidden(_too)?<|9005600|ann.lee`); shown != len(hidden)+1 || ids.MatchString(page) {
		t.Errorf("the page has %d harmless columns, and %q", shown, ids.FindAllString(page, -1))
	}
	w.contains(page, "Too hard")
	w.contains(w.read("reports/latest/tables/listed.csv"), "9005600")
}

func TestASectionThatOutgrowsTheMemoryFailsAlone(t *testing.T) {
	testutil.NeedsUsualMemory(t)
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.write("sections/counted.sql", "SELECT count(DISTINCT range::VARCHAR || repeat('x', 100)), list(range) IS NULL FROM range(50000000)")
	w.write("sections/fine.sql", "SELECT count(*) AS n FROM attempts")
	w.write("sections/long.sql", "SELECT repeat('x', 1000) || range AS text FROM range(1500000)")
	w.write("sections/wide.sql", "SELECT repeat('x', 2000000) || range AS text FROM range(1000)")
	warnings := w.run(0, "run", "1.csv", "--sections", "sections", "--memory", "400MB").stderr
	for _, name := range []string{"counted", "long", "wide"} {
		w.contains(warnings, name+".sql failed: it needs more memory")
	}
	w.contains(w.read("reports/latest/tables/fine.csv"), "n\n3\n")
}
