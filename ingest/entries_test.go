package ingest

import (
	"errors"
	"strings"
	"testing"

	"example.com/pipeline/ingest/internal/refusal"
)

func TestAnEntryGivesSomeFilesTheirOwnConventions(t *testing.T) {
	log := files{
		"old/1.csv": "Kid;task;solved;start;time\nZo\xeb;1;ano;02.03.25 11:00;1500\n",
		"2.csv":     "student,task,solved,start,time\nZoë,1,0,2025-03-02 10:00,2\nZoë,2,1,2025-03-03 10:00,3\n",
	}.read(t, `
		[[files]]
		match = "old"
		encoding = "windows-1252"
		source_time_zone = "America/New_York"
		date_format = "day-first"
		solved_words = ["ano"]
		columns.student = "Kid"

		[[files]]
		match = "1.*"
		source_time_zone = "Europe/London"
		time_unit = "ms"`)
	wantSame(t, attempts(log), []string{"Zoë 1 0 2025-03-02T10:00:00 2", "Zoë 1 1 2025-03-02T11:00:00 1.5", "Zoë 2 1 2025-03-03T10:00:00 3"})
}

func TestAnEntrysSQLReshapesAFile(t *testing.T) {
	for name, c := range map[string]struct {
		files     files
		sql, want string
	}{
		"an event log": {
			files{"events.csv": "SubjectID,ProblemID,EventType,Score\n1,7,Edit,0\n1,7, Run ,0\n1,7,Run,1\n"},
			"SELECT * FROM file WHERE EventType = 'Run'; -- only runs", "170 171",
		},
		"a computed outcome, in a file for each student": {
			files{"it's.csv": "question,given,given\nq1,b,b\nq2,a,c\n"},
			`WITH answers AS (FROM file) SELECT file_name AS student, question AS task, given = "given#2" AS solved FROM answers`, "it's.csvq11 it's.csvq20",
		},
		"typed Parquet in a partition": {
			files{"who=a/part-0.parquet": parquet("SELECT 7 AS item, 3 AS errors")}, "SELECT who AS student, item, errors < 5 AS solved FROM file", "a71",
		},
	} {
		t.Run(name, func(t *testing.T) {
			log := c.files.read(t, refusal.Entry("*", refusal.Setting("sql", c.sql)))
			wantSame(t, brief(log), c.want)
			wantSame(t, log.Files[0].Rows, log.Attempts.Len())
		})
	}
}

func TestAnEntrysSQLLosesNoRowUnseen(t *testing.T) {
	log := files{"a.csv": "who,task,solved\na,1,1\nb,1\n,1,1\n"}.read(t, refusal.Entry("*", `sql = "SELECT who AS student, task, solved FROM file"`))
	wantSame(t, []int{log.Files[0].Rows, log.Rejected[0].Line, log.Rejected[1].Line}, []int{3, 3, 2})
	wantPhrases(t, log.Rejected[1].Reason, "what the sql returns")

	quizzes := files{"fractions.csv": "student,Q1,Q2\na,1,0\n", "decimals.csv": "student,Q1,Q2\na,1,0\n"}.write(t.TempDir())
	for sql, phrase := range map[string]string{
		"SELECT student, Q1 AS task, Q2 AS solved FROM file": "decimals.csv: has a column for each task",
		"SELECT pupil FROM file":                             `columns "student", "Q1", "Q2" and file_name`,
		"SELECT student FROM file":                           "Let the sql",
		"COPY file TO 'copy.csv'":                            "sql of its [[files]] entry fails",
	} {
		r := request(t, refusal.Entry("fractions.csv", refusal.Setting("sql", sql)), quizzes)
		var out strings.Builder
		if err := Check(t.Context(), r, &out); !refusal.Is(err) {
			t.Errorf("%s gives %v", sql, err)
		}
		wantPhrases(t, out.String(), strings.TrimPrefix(phrase, "decimals.csv: "))
	}
}

func TestTheEntryThatARefusalPrintsReadsTheFile(t *testing.T) {
	const moodle = "\uFEFFSurname,\"First name\",\"Email address\",State,\"Started on\",Completed,\"Time taken\",Grade/3.00,\"Q. 1 /1.00\",\"Q. 2 /2.00\"\n" +
		"A,B,a@example.org,Finished,\"3 March 2025  9:05 AM\",\"3 March 2025  9:09 AM\",\"4 mins\",2.00,1.00,1.00\n" +
		"C,D,c@example.org,Finished,\"3 March 2025  9:06 AM\",\"3 March 2025  9:09 AM\",\"3 mins\",2.00,-,2.00\n" +
		"\"Overall average\",,,,,,,2.00,0.50,1.50\n"
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"a column for each task": {files{"q.csv": "student,age,Item 1,Item 2\na,9,1,\nb,9,0,1\n"}, []string{"a Item 1 1", "b Item 1 0", "b Item 2 1"}},
		"named at will":          {files{"q.csv": "Pupil's name,it's,b\nAnn,yes,no\n"}, []string{"Ann it's 1", "Ann b 0"}},
		"and no student":         {files{"q.csv": "V1,V2\n1,0\n"}, []string{"q.csv 1 V1 1", "q.csv 1 V2 0"}},
		"Moodle's grades": {files{"q.csv": moodle}, []string{
			"a@example.org q.csv / Q. 1 1 2025-03-03T09:05:00", "a@example.org q.csv / Q. 2 0 2025-03-03T09:05:00",
			"c@example.org q.csv / Q. 1 0 2025-03-03T09:06:00", "c@example.org q.csv / Q. 2 1 2025-03-03T09:06:00",
		}},
		"a file for each student": {
			files{"u1.csv": "task,solved,start\n1,1,2025-03-03 10:00\n", "u2.csv": "task,solved,start\n1,0,2025-03-03 11:00\n"},
			[]string{"u1.csv 1 1 2025-03-03T10:00:00", "u2.csv 1 0 2025-03-03T11:00:00"},
		},
		"another encoding": {files{`a"[1].csv`: "user,item,correct\nZo\xeb,1,1\n"}, []string{"Zoë 1 1"}},
		"dates that never decide": {
			files{"w1.csv": header + "a,1,1,01/02/2018\n", "w2.csv": header + "a,2,1,08/02/2018\n"},
			[]string{"a 1 1 2018-02-01T00:00:00", "a 2 1 2018-02-08T00:00:00"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			refused, isRefused := errors.AsType[*Refusal](Check(t.Context(), request(t, "", c.files.write(t.TempDir())), &out))
			if !isRefused || refused.Entry == "" {
				t.Fatalf("no entry is offered:\n%s", &out)
			}
			wantPhrases(t, out.String(), strings.Split(refused.Entry, "\n")...)
			if strings.Contains(out.String(), "--column") {
				t.Errorf("a flag is advised that cannot work:\n%s", &out)
			}
			wantSame(t, attempts(c.files.read(t, refused.Entry)), c.want)
		})
	}
}

func TestFilesThatAreNamedForStudentsAreShownByNumber(t *testing.T) {
	one := func(student string) string { return header + student + ",t,1,2025-03-03 10:00\n" }
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"addresses":           {files{"pupil1%40example.org.csv": one("Pupil1@example.org"), "no-rows.csv": header}, "(file 1) (export 1) (file 2) (export 2)"},
		"folders of numbers":  {files{"u1/log.csv": one("1"), "u2/log.csv": one("2")}, "(file 1) (export 1) (file 2) (export 2)"},
		"one among others":    {files{"log.csv": one("9005600") + "x,t,1,2025-03-03\n", "notes_9005600.json": "{}"}, "log.csv log.csv (file 2) (export 2)"},
		"weeks are no pupils": {files{"week-1.csv": one("1"), "2025-03-10.csv": one("2025") + "202503,t,1,2025-03-03 11:00\n"}, "2025-03-10.csv 2025-03-10.csv week-1.csv week-1.csv"},
	} {
		var names []string
		for _, file := range c.files.read(t, "").Files {
			names = append(names, file.Name, file.Export)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
