package ingest

import (
	"fmt"
	"strings"
	"testing"
)

const transactions = "Anon Student Id\tTime\tProblem Name\tInput\tOutcome\n"

// timedRows are goodRows under a header with a time, which is the same in all.
func timedRows(column, time string, count int) string {
	return column + "," + header + strings.TrimSuffix(strings.ReplaceAll("\n"+goodRows(count), "\n", "\n"+time+","), time+",")[1:]
}

func TestWhatWouldGiveWrongFiguresIsRefused(t *testing.T) {
	good := "id," + header + "1,a,1,1,2018-01-01 10:00\n"
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"milliseconds with no unit": {files{"a.csv": timedRows("response_time", "8200", 60)}, []string{"response_time", `time_unit = "ms"`}},
		"a few in milliseconds":     {files{"a.csv": timedRows("rt", "2400", 12)}, []string{"half an hour"}},
		"quick milliseconds":        {files{"a.csv": timedRows("rt", "650", 60)}, []string{"5 minutes", `time_unit = "ms"`}},
		"one week in milliseconds": {
			files{"a.csv": timedRows("rt", "8", 500), "b.csv": timedRows("rt", "8200", 60)}, []string{`match = "b.csv"`},
		},
		"a zone that is not known": {
			files{"tx.txt": "Time Zone\t" + transactions + "CST\ta\t2018-01-01 10:00:05\tp\t3\tCORRECT\n"}, []string{`"CST"`, "source_time_zone"},
		},
		"days with no unit":                 {files{"a.csv": timedRows("time", "0.0005", 60)}, []string{`time_unit = "days"`}},
		"milliseconds in thousands, or not": {files{"a.csv": "user;item;correct;time_ms\na;1;1;8.200"}, []string{"decimal_mark"}},
		"ids that Excel rounded":            {files{"a.csv": header + "1.23457E+14,1,1,2018-01-01\n"}, []string{"student", "rounded"}},
		"the student renamed": {
			files{"a.csv": good, "b.csv": "id,kid,task,solved,start\n2,a,1,1,2018-01-02 10:00\n"}, []string{"b.csv", `"kid"`, "--column student"},
		},
		"the task renamed, in a new series": {
			files{"a.csv": good, "b.csv": "id,student,puzzle,solved,start\n2,a,1,1,2018-01-02 10:00\n"}, []string{"b.csv", "--column task"},
		},
		"files joined with their columns in two orders": {
			files{"a.csv": header + goodRows(3) + "task,student,solved,start\nt1,s1,1,2018-02-01 10:00\n"}, []string{"line 5", "second header"},
		},
		"DataShop's two views of one data set": {
			files{
				"tx.txt":   transactions + "a\t2018-01-01 10:00:05\tp\t3\tCORRECT\n",
				"step.txt": "Anon Student Id\tProblem Name\tStep Name\tStep Start Time\tFirst Attempt\na\tp\ts\t2018-01-01 10:00:00\tcorrect\n",
			},
			[]string{"tx.txt", "step.txt", "ignore_files"},
		},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, request(t, "", c.files.write(t.TempDir())), c.want...) })
	}
}

func TestOddTimesAreKeptWhereTheirUnitIsKnownOrTheyAreFew(t *testing.T) {
	for _, c := range []struct {
		rows, settings string
		want           float32
	}{
		{timedRows("time", "8200", 60), `time_unit = "s"`, 8200},
		{timedRows("time_sec", "8200", 60), "", 8200},
		{timedRows("duration", "2:00:00", 60), "", 7200},
		{timedRows("end,time", "2018-01-05 10:00,8200", 60), "", 8200},
		{timedRows("time", "8200", 5), "", 8200},
		{timedRows("time", "0.0625", 60), `time_unit = "days"`, 5400},
	} {
		wantSame(t, files{"a.csv": c.rows}.read(t, c.settings).Attempts.Values().Time[0], c.want)
	}
}

func TestANarrowerTableWithTheSameKeysIsOnlyUnused(t *testing.T) {
	log := files{"a.csv": "id," + header + "1,a,1,1,2018-01-01 10:00\n", "visits.csv": "id,student,start\n1,a,2018-01-01 10:00\n"}.read(t, "")
	wantSame(t, brief(log), "a11")
}

func TestDataShopsQuotesAreText(t *testing.T) {
	row := func(second int, input string) string {
		return fmt.Sprintf("a\t2018-01-01 10:00:%02d\t\"p\"\t%s\tCORRECT\n", second, input)
	}
	log := files{"tx.txt": transactions + row(1, `"3`) + row(2, "4") + row(3, `5"`) + row(4, `"`)}.read(t, "")
	wantSame(t, brief(log), "ap1 ap1 ap1 ap1")
}

func TestAStartThatIsCutOffMakesNoAttempt(t *testing.T) {
	whole := header + goodRows(40)
	for cut, rejected := range map[string]int{"\n": 0, ":00\n": 1, " 15:30:00\n": 1} {
		log := files{"a.csv": whole, "b.csv": strings.TrimSuffix(whole, cut)}.read(t, "")
		wantSame(t, []int{log.Attempts.Len(), len(log.Rejected)}, []int{40, rejected})
	}
}

func TestAnAttemptResumedInTheNextWeeksFileBesideACatalogueCountsOnce(t *testing.T) {
	log := files{
		"tasks.csv":  "task,name\n1,one",
		"week-1.csv": header + "a,1,0,2018-01-07 10:00:07\n",
		"week-2.csv": header + "a,1,1,2018-01-07 10:00:07\nb,1,1,2018-01-09 10:00:00\n",
	}.read(t, "")
	wantSame(t, brief(log), "a11 b11")
}

func TestATableOfTasksAndTheirSubjectsRefusesNothing(t *testing.T) {
	log := files{
		"answers.csv": "question_id,user_id,is_correct\n1,1,1\n", "topics.csv": "question_id,subject_id\n1,4\n", "questions.csv": "question_id,user_id\n1,9\n",
	}.read(t, "")
	wantSame(t, brief(log), "111")
}
