package requirements

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/table"
)

// The tasks of the test catalogue, one level each.
const (
	plain = iota
	diamonds
	repeat
	while
	branch
)

func catalogue() history.Catalogue {
	c := testlog.Tasks(5)
	for i := range c.Tasks {
		c.Tasks[i].Level, c.Levels = i, append(c.Levels, history.Level{Label: fmt.Sprint(i + 1)})
	}
	c.Tasks[diamonds].GameConcepts = []string{"diamond"}
	c.Tasks[repeat].Concepts, c.Tasks[repeat].GameConcepts = []string{"repeat"}, []string{"diamond", "length"}
	c.Tasks[while].Concepts = []string{"while"}
	c.Tasks[branch].Concepts = []string{"if", "while"}
	return c
}

type try = testlog.Attempt

func solve(task int, seconds float32) try { return try{Task: task, Seconds: seconds, Solved: true} }

func fail(task int, seconds float32) try { return try{Task: task, Seconds: seconds} }

// targetingAll sets a target of 90% for every requirement.
func targetingAll() Settings {
	settings := DefaultSettings()
	for _, name := range names() {
		settings.Targets[name] = 0.9
	}
	return settings
}

// measure starts each student a week after the one before, with a lower ability. A good time is 100 seconds.
func measure(t *testing.T, c history.Catalogue, settings Settings, students ...[]try) table.Set {
	t.Helper()
	var attempts []try
	var abilities []float64
	for student, tries := range students {
		abilities = append(abilities, -float64(student))
		for _, a := range tries {
			a.Student, a.Start = fmt.Sprint(student), testlog.At("2024-01-03 10:00").AddDate(0, 0, 7*student)
			attempts = append(attempts, a)
		}
	}
	log := testlog.New(c, attempts)
	set, err := Measure(t.Context(), Input{
		Calendar: log.Attempts.Calendar,
		Log:      log,
		Ability:  abilities, GoodTime: slices.Repeat([]float64{100}, len(c.Tasks)), TimeCap: 3600,
	}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func rowsOf(t *table.Table, r requirement, columns string) string {
	var rows []string
	for _, row := range testlog.Rows(t, "requirement "+columns) {
		if values, found := strings.CutPrefix(row, r.name+" "); found {
			rows = append(rows, values)
		}
	}
	return strings.Join(rows, "; ")
}

func TestEachRequirementByHand(t *testing.T) {
	untimed := float32(math.NaN())
	settings := targetingAll()
	settings.BestShare = 0.75
	for _, c := range []struct {
		requirement requirement
		students    [][]try
		want        string // measured, cases, measured_all, cases_all, breaking
	}{
		{solvedIn15Minutes, [][]try{
			{solve(plain, 900), solve(repeat, 901), solve(plain, untimed), fail(while, untimed), fail(while, 5)},
		}, "0.25 4 0.25 4 name-t3, name-t2"},
		{firstTasksIn2Minutes, [][]try{
			{solve(plain, 120), solve(repeat, 121), solve(plain, 1), solve(plain, 1), solve(plain, 1), fail(while, 1)},
		}, "0.8 5 0.8 5 name-t2"},
		{level2In10Minutes, [][]try{
			{solve(plain, 500), fail(diamonds, 100)},
			{solve(plain, 500), solve(diamonds, 101)},
			{solve(while, 10)},
			{solve(plain, 10)},
		}, "0.5 2 0.5 4 name-t0"},
		{bestPastSequencesIn5Minutes, [][]try{
			{solve(plain, 300), fail(repeat, 900), solve(repeat, 10), solve(diamonds, 900)},
			{solve(plain, 100), fail(repeat, 10), solve(diamonds, 201), solve(repeat, 10)},
			{solve(plain, 10)},
			{solve(repeat, 10)},
		}, "0.5 2 0.5 4 name-t1"},
		{bestAtChallengesIn20Minutes, [][]try{
			{solve(plain, 600), fail(branch, 600)},
			{solve(while, 1200), solve(branch, 1)},
			{solve(branch, 10)},
			{solve(plain, 1200)},
		}, "0.5 2 0.5 4 name-t3"},
		{oneNewProgrammingConcept, [][]try{
			{solve(plain, 1), fail(while, 1), solve(while, 1), solve(branch, 1)},
			{solve(branch, 1), solve(while, 1)},
		}, "0.6667 3 0.6667 3 name-t4"},
		{oneNewGameConcept, [][]try{
			{solve(diamonds, 1), solve(repeat, 1)},
			{solve(repeat, 1), solve(diamonds, 1)},
		}, "0.6667 3 0.6667 3 name-t2"},
		{goodBeforeNewConcept, [][]try{
			{solve(diamonds, 100), solve(repeat, 101), solve(plain, 1), solve(while, 1), solve(branch, 1)},
			{fail(branch, 1), solve(while, 1), solve(diamonds, 1)},
		}, "0.5 4 0.5 4 name-t1, name-t3"},
		{basicConceptsInFirstHour, [][]try{
			{solve(branch, 90000)},
			{solve(repeat, 3000), solve(branch, 601)},
			{solve(plain, 3599)},
		}, "0.5 2 0.3333 3 name-t2"},
	} {
		set := measure(t, catalogue(), settings, c.students...)
		if got := rowsOf(set[0], c.requirement, "measured cases measured_all cases_all breaking"); got != c.want {
			t.Errorf("%s is %s, want %s", c.requirement.name, got, c.want)
		}
	}
}

func TestConceptsAloneDecideWithoutLevels(t *testing.T) {
	c := catalogue()
	c.Levels = nil
	for i := range c.Tasks {
		c.Tasks[i].Level = history.None
	}
	set := measure(t, c, targetingAll(), []try{solve(branch, 10), solve(plain, 3600)}, []try{solve(repeat, 10), solve(while, 3600)})
	for r, want := range map[*requirement]string{&basicConceptsInFirstHour: "0.5 2", &bestAtChallengesIn20Minutes: "0 1", &level2In10Minutes: "- -"} {
		if got := rowsOf(set[0], *r, "measured cases"); got != want {
			t.Errorf("%s is %s, want %s", r.name, got, want)
		}
	}
}

func TestManyConcepts(t *testing.T) {
	c := testlog.Tasks(100)
	var inOrder []try
	for i := range c.Tasks {
		c.Tasks[i].Concepts = []string{fmt.Sprint(max(i-1, 0)), fmt.Sprint(i)}
		inOrder = append(inOrder, solve(i, 1), solve(i, 1))
	}
	set := measure(t, c, targetingAll(), inOrder, []try{solve(90, 1)})
	if got := rowsOf(set[0], oneNewProgrammingConcept, "measured cases breaking"); got != "0.9901 101 name-t90" {
		t.Errorf("got %s", got)
	}
}

func TestVerdicts(t *testing.T) {
	nineInTen := append(slices.Repeat([]try{solve(plain, 1)}, 9), fail(while, 1))
	for _, c := range []struct {
		students [][]try
		target   float64
		want     string
	}{
		{slices.Repeat([][]try{nineInTen}, 5), 0.9, "met"},
		{slices.Repeat([][]try{nineInTen}, 5), 0.91, "not met"},
		{slices.Repeat([][]try{nineInTen[:5]}, 5), 0.9, "too few cases"},
		{[][]try{slices.Repeat(nineInTen, 50)}, 0.9, "too few cases"},
	} {
		settings := DefaultSettings()
		settings.Targets[solvedIn15Minutes.name] = c.target
		if got := rowsOf(measure(t, catalogue(), settings, c.students...)[0], solvedIn15Minutes, "verdict"); got != c.want {
			t.Errorf("%d students against %v: %s, want %s", len(c.students), c.target, got, c.want)
		}
	}
}

func TestWeeksAndTasks(t *testing.T) {
	popular := append(slices.Repeat([]try{solve(plain, 1)}, 57), slices.Repeat([]try{fail(plain, 1)}, 3)...)
	set := measure(t, catalogue(), targetingAll(), popular, []try{fail(while, 1), fail(while, 1), solve(while, 1), solve(repeat, 1)})
	if got := rowsOf(set.Get("requirement_weeks"), solvedIn15Minutes, "week measured cases"); got != "2024-01-01 0.95 60; 2024-01-08 0.5 4" {
		t.Errorf("weeks are %s", got)
	}
	if got := rowsOf(set.Get("requirement_tasks"), solvedIn15Minutes, "task cases broken"); got != "t3 3 2" {
		t.Errorf("tasks are %s", got)
	}
}

func TestSaysWhatALogLacks(t *testing.T) {
	fractions := testlog.Tasks(1)
	fractions.Tasks[0].Concepts = []string{"fractions"}
	for _, c := range []struct {
		catalogue   history.Catalogue
		seconds     float32
		requirement requirement
		lacks       string
	}{
		{catalogue(), 0, solvedIn15Minutes, "solving times"},
		{testlog.Tasks(1), 1, level2In10Minutes, "two levels"},
		{testlog.Tasks(1), 1, oneNewProgrammingConcept, "concepts"},
		{fractions, 1, oneNewGameConcept, "game concepts"},
		{fractions, 1, basicConceptsInFirstHour, "requirements.loop_concepts"},
	} {
		got := rowsOf(measure(t, c.catalogue, targetingAll(), []try{solve(0, c.seconds)})[0], c.requirement, "measured cases verdict among")
		if !strings.HasPrefix(got, "- - not measurable") || !strings.Contains(got, c.lacks) {
			t.Errorf("%s is %q, want it to lack %s", c.requirement.name, got, c.lacks)
		}
	}
}

func TestValidateNamesTheKey(t *testing.T) {
	for key, spoil := range map[string]func(*Settings){
		"requirements.min_cases":                    func(s *Settings) { s.MinCases = 0 },
		"requirements.measure":                      func(s *Settings) { s.Measure = []string{"speed"} },
		"requirements.best_share":                   func(s *Settings) { s.BestShare = 10 },
		"requirements.targets.solved-in-5-minutes":  func(s *Settings) { s.Targets["solved-in-5-minutes"] = 0.5 },
		"requirements.targets.solved-in-15-minutes": func(s *Settings) { s.Targets["solved-in-15-minutes"] = 90 },
	} {
		settings := DefaultSettings()
		if err := settings.Validate(); err != nil {
			t.Fatal(err)
		}
		spoil(&settings)
		if err := settings.Validate(); err == nil || !strings.HasPrefix(err.Error(), key) {
			t.Errorf("error is %v, want it to name %s", err, key)
		}
	}
}

func TestWhichRequirementsAreMeasured(t *testing.T) {
	const quick, second = "solved-in-15-minutes", "level-2-in-10-minutes"
	for _, c := range []struct {
		layout   string
		settings Settings
		want     []string
	}{
		{"RoboMission attempts", Settings{}, names()},
		{"RoboMission attempts", Settings{Measure: []string{"none"}}, nil},
		{"by column names", Settings{}, nil},
		{"by column names", Settings{Measure: []string{"all"}}, names()},
		{"by column names", Settings{Measure: []string{second}, Targets: map[string]float64{quick: 0}}, []string{quick, second}},
	} {
		chosen := c.settings.chosen(&history.Log{Files: []history.File{{Layout: c.layout}}})
		if got := table.Map(chosen, func(r requirement) string { return r.name }); !slices.Equal(got, c.want) {
			t.Errorf("%s with %+v measures %v, want %v", c.layout, c.settings, got, c.want)
		}
	}
}

func TestWithoutATargetThereIsAFigureButNoVerdict(t *testing.T) {
	settings := DefaultSettings()
	settings.Measure = []string{"all"}
	tries := []try{solve(plain, 1), solve(plain, 1), solve(plain, 1), fail(plain, 1), fail(while, 1), solve(while, 901), solve(while, 902), solve(while, 1)}
	set := measure(t, catalogue(), settings, slices.Repeat([][]try{tries}, 5)...)
	for _, c := range []struct {
		table         string
		requirement   requirement
		columns, want string
	}{
		{"requirements", solvedIn15Minutes, "measured target verdict unsolved too_slow", "0.5 - - 10 10"},
		{"requirements", oneNewProgrammingConcept, "measured unsolved too_slow", "1 - -"},
		{"requirement_tasks", solvedIn15Minutes, "task unsolved too_slow", "t3 5 10"},
	} {
		if got := rowsOf(set.Get(c.table), c.requirement, c.columns); got != c.want {
			t.Errorf("%s has %s for %s, want %s", c.table, got, c.columns, c.want)
		}
	}
}

func TestStudentsOutsideTheSelectionAreNoCases(t *testing.T) {
	set := measure(t, catalogue(), targetingAll(), []try{solve(plain, 500), fail(diamonds, 100)}, nil)
	if got := rowsOf(set[0], level2In10Minutes, "measured_all cases_all"); got != "1 1" {
		t.Errorf("over all students it is %s", got)
	}
}
