package ingest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/history"
)

// lessons writes so many attempts of twenty students, some ten minutes apart. A row that write leaves empty is left out.
func lessons(count int, write func(student, task, solved int, start time.Time) string) string {
	random, start, rows := rand.New(rand.NewPCG(1, 2)), time.Date(2025, 3, 3, 8, 0, 0, 0, time.UTC), header
	for range count {
		start = start.Add(time.Duration(1+random.IntN(1200)) * time.Second)
		if row := write(random.IntN(20), random.IntN(12), random.IntN(2), start); row != "" {
			rows += row + "\n"
		}
	}
	return rows
}

func plainRow(student, task, solved int, start time.Time) string {
	return fmt.Sprintf("s%d,t%d,%d,%s", student, task, solved, start.Format(time.DateTime))
}

func TestAZoneAndIDsThatChangeTogetherAreNoticed(t *testing.T) {
	for format, phrase := range map[string]string{"x%d,t%d,%d,%s+01:00": "students, and starts", "s%d,x%d,%d,%s+01:00": "tasks, and starts"} {
		exports := files{"w1.csv": lessons(300, plainRow), "w2.csv": lessons(600, func(student, task, solved int, start time.Time) string {
			return fmt.Sprintf(format, student, task, solved, start.Format(time.DateTime))
		})}
		wantRefusal(t, request(t, "", exports.write(t.TempDir())), phrase)
		wantSame(t, exports.read(t, `export_kind = "cumulative"`).Attempts.Len(), 600)
	}
}

func TestAnErasedStudentGoesEvenIfTheyWereTheLast(t *testing.T) {
	last := 0
	older := lessons(300, func(student, task, solved int, start time.Time) string {
		last = student
		return plainRow(student, task, solved, start)
	})
	newer := lessons(300, func(student, task, solved int, start time.Time) string {
		if student == last {
			return ""
		}
		return plainRow(student, task, solved, start)
	})
	wantSame(t, files{"w1.csv": older, "w2.csv": newer}.read(t, "").Students.Len(), 19)
}

func TestOneLongSittingAheadIsHeldBack(t *testing.T) {
	rows := lessons(200, plainRow)
	for i := range 70 {
		rows += plainRow(0, i, 1, time.Date(2025, 5, 15, 9, i, 7, 0, time.UTC)) + "\n"
	}
	wantSame(t, files{"a.csv": rows}.read(t, "").Attempts.Len(), 200)
}

func TestFullMarksMayBeRoundedAndNoMarksAreNoAttempt(t *testing.T) {
	log := files{"a.csv": "student,task,score,max_score\ns,a,0.33,0.3333333\ns,b,1.67,1.66667\ns,c,1.6,1.66667\ns,d,0,0\n"}.read(t, "")
	wantSame(t, attempts(log), []string{"s a 1", "s b 1", "s c 0"})
}

func TestReactionTimesOfMinutesNeedAUnit(t *testing.T) {
	rows := strings.Repeat("s,a,1,150\ns,a,1,480\ns,a,1,520\ns,a,1,900\n", 20)
	wantRefusal(t, request(t, "", files{"a.csv": "student,task,solved,rt\n" + rows}.write(t.TempDir())), "time_unit")
	wantSame(t, files{"a.csv": "student,task,solved,time_spent\n" + rows}.read(t, "").Attempts.Len(), 80)
}

func TestAGroupIsNotNamedForItsOnlyStudent(t *testing.T) {
	log := files{"a.csv": "student,task,solved,group\nann,a,1,ann\n7,a,1,7\n8,a,1,7\n"}.read(t, "")
	wantSame(t, log.Dictionaries[history.Group], []string{"(groups of one)", "7"})
}
