package metrics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// school makes five weeks of attempts, of which week 4 is this week. Task 0 is easy, and task 1 hard.
type school struct {
	*rand.Rand
	attempts []attempt
	students int
}

var schoolBegins = at("2024-01-01 00:00")

func newSchool(seed uint64) *school {
	s := &school{Rand: rand.New(rand.NewPCG(seed, 1))}
	s.student(schoolBegins, 1, 0, 0.5)
	s.student(schoolBegins.Add(35*24*time.Hour-time.Minute), 1, 0, 0.5)
	return s
}

func (s *school) someTimeIn(week int) time.Time {
	return schoolBegins.Add(time.Duration(week*7*24*60+s.IntN(7*24*60-60)) * time.Minute)
}

func (s *school) student(start time.Time, attempts int, ability, hardShare float64) {
	s.students++
	for i := range attempts {
		a := attempt{Student: fmt.Sprint(s.students), Start: start.Add(time.Duration(i) * time.Second), Seconds: 30}
		if s.Float64() < hardShare {
			a.Task = 1
		}
		a.Solved = s.Float64() < 1/(1+math.Exp(3*float64(a.Task)-2-ability))
		s.attempts = append(s.attempts, a)
	}
}

func (s *school) walkIns(week, students int, ability, hardShare float64) {
	for range students {
		s.student(s.someTimeIn(week), 1+int(10*s.ExpFloat64()), ability+s.NormFloat64(), hardShare)
	}
}

func (s *school) class(week, students int, ability float64) {
	lesson := s.someTimeIn(week)
	for range students {
		s.student(lesson.Add(time.Duration(s.IntN(600))*time.Second), 20, ability+s.NormFloat64(), 0.5)
	}
}

func (s *school) week(t *testing.T) *thisWeek {
	m := measureAttempts(t, 2, s.attempts)
	return m.measureWeek(nil)
}

// usualSchool has 300 students in each of the earlier weeks.
func usualSchool() *school {
	s := newSchool(1)
	for week := range 4 {
		s.walkIns(week, 300, 0, 0.5)
	}
	return s
}

func TestArrows(t *testing.T) {
	for name, c := range map[string]struct {
		thisWeek          func(*school)
		attempts, success string
		dominance         string
	}{
		"as usual":        {func(s *school) { s.walkIns(4, 300, 0, 0.5) }, "~", "~", ""},
		"busier":          {func(s *school) { s.walkIns(4, 450, 0, 0.5) }, "up", "~", ""},
		"quieter":         {func(s *school) { s.walkIns(4, 150, 0, 0.5) }, "down", "~", ""},
		"stronger":        {func(s *school) { s.walkIns(4, 300, 0.7, 0.5) }, "~", "up", ""},
		"weaker":          {func(s *school) { s.walkIns(4, 300, -0.7, 0.5) }, "~", "down", ""},
		"easier tasks":    {func(s *school) { s.walkIns(4, 300, 0, 0.1) }, "~", "~", ""},
		"weaker but easy": {func(s *school) { s.walkIns(4, 300, -0.7, 0) }, "~", "~", ""},
		"one student": {func(s *school) {
			s.walkIns(4, 300, 0, 0.5)
			s.student(s.someTimeIn(4), 3000, 4, 0.5)
		}, "~", "~", "One student made 4"},
		"one class": {func(s *school) {
			s.walkIns(4, 300, 0, 0.5)
			s.class(4, 100, 2)
		}, "~", "~", "One class (10"},
	} {
		t.Run(name, func(t *testing.T) {
			s := usualSchool()
			c.thisWeek(s)
			week := s.week(t)
			got := [2]string{rowOf(week.table(), "attempts", "change"), rowOf(week.table(), "success_ratio", "change")}
			if want := [2]string{c.attempts, c.success}; got != want {
				t.Errorf("attempts and success are %q, want %q", got, want)
			}
			if note := week.dominanceNote(); !strings.HasPrefix(note, c.dominance) || (note == "") != (c.dominance == "") {
				t.Errorf("the note is %q, want %q", note, c.dominance)
			}
		})
	}
}

func TestNoiseSeldomGetsAnArrow(t *testing.T) {
	const logs = 300
	arrows := make([]int, len(measures))
	for seed := range uint64(logs) {
		s := newSchool(seed)
		for range 200 {
			s.walkIns(s.IntN(5), 1, 0, 0.5)
		}
		for range 8 {
			s.class(s.IntN(5), 15+s.IntN(15), s.NormFloat64())
		}
		for i, row := range s.week(t).rows() {
			if row.change == schema.Up || row.change == schema.Down {
				arrows[i]++
			}
		}
	}
	t.Logf("arrows in %d logs with no change: %v", logs, arrows)
	if slices.Max(arrows) > logs/20 {
		t.Errorf("a measure has an arrow in over 5%% of the logs")
	}
}

func TestAnExportMadeInTheMorningIsNoDrop(t *testing.T) {
	var attempts []attempt
	for minute := range (34*24 + 1) * 60 {
		attempts = append(attempts, attempt{Student: fmt.Sprint(minute), Start: schoolBegins.Add(time.Duration(minute) * time.Minute)})
	}
	m := measureAttempts(t, 1, attempts)
	week := m.measureWeek(nil)
	if got := rowOf(week.table(), "attempts", "value usual change"); got != "8700 10080 ~" {
		t.Errorf("attempts are %s", got)
	}
	if _, class := week.topShares(); class != 0 {
		t.Errorf("a steady stream of newcomers makes a class of %v", class)
	}
}

func TestWeekByHand(t *testing.T) {
	m := measureAttempts(t, 2, []attempt{
		{Student: "a", Task: 0, Start: at("2024-01-01 10:00"), Solved: true},
		{Student: "a", Task: 1, Start: at("2024-01-08 10:00")},
		{Student: "b", Task: 0, Start: at("2024-01-09 10:00"), Solved: true},
		{Student: "b", Task: 1, Start: at("2024-01-14 10:00")},
		{Student: "b", Task: 1, Start: at("2024-01-15 10:00"), Solved: true},
		{Student: "c", Task: 1, Start: at("2024-01-20 10:00")},
		{Student: "c", Task: 1, Start: at("2024-01-21 10:00"), Solved: true},
	})
	expect(t, m.measureWeek(nil).table(), "measure value previous usual expected usual_expected change",
		"active_students 2 2 1.5 - - ~", "new_students 1 1 1 - - ~", "attempts 3 3 2 - - ~", "solved 2 1 1 - - ~",
		"success_ratio 0.6667 0.3333 0.5 - - ~", "solving_hours - - - - - -",
		"first_try_ratio 0 0.3333 0.5 - - ~", "eventual_ratio 1 0.3333 0.5 - - ~")
}

func TestAPartialWeekIsNotCompared(t *testing.T) {
	m := measureAttempts(t, 1, []attempt{{Student: "a", Start: at("2024-01-01 10:00")}, {Student: "a", Start: at("2024-01-13 10:00")}})
	if got := rowOf(m.measureWeek(nil).table(), "attempts", "value previous usual change"); got != "1 - - -" {
		t.Errorf("attempts are %s", got)
	}
}

func TestGroupIntervalsAllowForClustering(t *testing.T) {
	const groups, trueSuccess = 400, 0.5
	random := rand.New(rand.NewPCG(1, 2))
	var attempts []attempt
	for student := range groups * 20 {
		chance := random.Float64()
		for range 1 + int(15*random.ExpFloat64()) {
			attempts = append(attempts, attempt{Student: fmt.Sprint(student), Group: fmt.Sprint(student % groups), Solved: random.Float64() < chance})
		}
	}
	m := measureAttempts(t, 1, attempts)
	m.calibration.Ability = each(groups*20, func(int) float64 { return random.NormFloat64() })
	got := m.groupsTable()
	for name, truth := range map[string]float64{"success": trueSuccess, "ability": 0} {
		if covered := coverage(got, name, truth); covered < 0.92 || covered > 0.99 {
			t.Errorf("the intervals of %s cover the truth in %.3f of the groups", name, covered)
		}
	}
}

func coverage(groups *table.Table, name string, truth float64) float64 {
	covered := 0
	for row := range groups.Rows() {
		if groups.Col(name+"_low").Float(row) <= truth && truth <= groups.Col(name+"_high").Float(row) {
			covered++
		}
	}
	return share(covered, groups.Rows())
}

func TestSmallGroupsShareARow(t *testing.T) {
	var attempts []attempt
	for i, group := range []string{"z", "z", "z", "m", "m", "a", "b", ""} {
		attempts = append(attempts, attempt{Student: fmt.Sprint(i / 2), Group: group, Solved: true})
	}
	settings := DefaultSettings()
	settings.Metrics.MaxGroups = 2
	m := measureLog(t, testlog.New(testlog.Tasks(1), attempts), settings)
	expect(t, m.groupsTable(), "group students attempts success_high",
		"m 2 2 1", "z 2 3 1", "(other groups: 2) 2 2 1", "(no group) 1 1 -")
}

func TestAMissingWeekIsNotAUsualOne(t *testing.T) {
	s := newSchool(1)
	for week, students := range []int{300, 300, 0, 0, 150} {
		s.walkIns(week, students, 0, 0.5)
	}
	week := s.week(t).table()
	got := [3]string{rowOf(week, "active_students", "previous"), rowOf(week, "active_students", "usual"), rowOf(week, "active_students", "change")}
	if want := [3]string{"0", "300.5", "down"}; got != want {
		t.Errorf("the week before, the usual week and the change are %q, want %q", got, want)
	}
}
