package findings

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/curves"
)

const (
	monday   = arrow.Date32(20094) // 2025-01-06
	days     = 70
	perDay   = 20 // students
	perLevel = 9
)

// course is three levels of nine tasks, which every student takes in order on one day. Its calibration is the truth.
type course struct {
	log        history.Log
	difficulty []float64
	linkedSet  []int32
	settings   Settings
	// tweak may change an attempt before its outcome is drawn.
	tweak func(*try)
}

type try struct {
	day, student, task int
	logit, seconds     float64
	// skip leaves the attempt out; the others end the student's visit after such an outcome.
	skip, quitFailing, quitPassing bool
}

func newCourse(phases bool) *course {
	c := &course{settings: DefaultSettings(), tweak: func(*try) {}, linkedSet: make([]int32, 3*perLevel)}
	catalogue := &c.log.Catalogue
	for task := range 3 * perLevel {
		level, phase := task/perLevel, history.None
		if task%perLevel == 0 {
			catalogue.Levels = append(catalogue.Levels, history.Level{Label: strconv.Itoa(level + 1)})
		}
		if phases {
			if phase = task / 3; task%3 == 0 {
				catalogue.Phases = append(catalogue.Phases, history.Phase{Level: level, Label: strconv.Itoa(phase%3 + 1)})
			}
		}
		id := strconv.Itoa(task)
		catalogue.Tasks = append(catalogue.Tasks, history.Task{ID: id, Name: "task-" + id, Level: level, Phase: phase})
		c.difficulty = append(c.difficulty, 1.5*float64(level)-2)
	}
	return c
}

// play draws the attempts, and returns the students' abilities.
func (c *course) play() (abilities []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	var v history.Values
	for student := range days * perDay {
		abilities = append(abilities, random.NormFloat64())
		for task, difficulty := range c.difficulty {
			a := try{day: student / perDay, student: student, task: task, logit: abilities[student] - difficulty}
			a.seconds = 60 * math.Exp(0.5*random.NormFloat64())
			if c.tweak(&a); a.skip {
				continue
			}
			solved := uint8(0)
			if random.Float64() < contrast.Logistic(a.logit) {
				solved = 1
			}
			v.Student, v.Task, v.Solved = append(v.Student, int32(student)), append(v.Task, int32(task)), append(v.Solved, solved)
			v.Day, v.Time = append(v.Day, monday+arrow.Date32(a.day)), append(v.Time, float32(a.seconds))
			if solved == 0 && a.quitFailing || solved == 1 && a.quitPassing {
				break
			}
		}
	}
	c.log.Attempts = history.NewAttempts(v)
	return abilities
}

func (c *course) detect(t *testing.T, log *history.Log, abilities []float64) *Detected {
	t.Helper()
	detected, err := Detect(t.Context(), log, c.index(t, log), c.calibration(abilities), &curves.Set{}, c.settings)
	if err != nil {
		t.Fatal(err)
	}
	return detected
}

func (c *course) index(t *testing.T, log *history.Log) *estimate.Responses {
	t.Helper()
	a := log.Attempts
	responses, err := estimate.NewResponses(estimate.Columns{
		Student: a.Student, Task: a.Task, Solved: a.Solved, Tries: a.Tries(), Students: days * perDay, Tasks: len(c.difficulty),
	})
	if err != nil {
		t.Fatal(err)
	}
	return responses
}

func (c *course) calibration(abilities []float64) *estimate.Calibration {
	return &estimate.Calibration{
		Difficulty: c.difficulty, LocalSE: slices.Repeat([]float64{0.07}, len(c.difficulty)), LinkedSet: c.linkedSet,
		Ability: abilities, AbilitySE: make([]float64, len(abilities)), AbilitySD: 1,
	}
}

func (c *course) result(t *testing.T) *Result {
	t.Helper()
	abilities := c.play()
	weekEarlier := c.log.Select(history.Period{Until: new(c.log.Attempts.Calendar.LastDay - 7)}, nil)
	return Compare(c.detect(t, &c.log, abilities), c.detect(t, weekEarlier, abilities), c.settings)
}

// expect checks the findings in order: each holds every part, between bars, of what is wanted.
func (c *course) expect(t *testing.T, want ...string) *Result {
	t.Helper()
	result := c.result(t)
	var got []string
	for i := range result.Table.Rows() {
		line := ""
		for _, column := range result.Table.Columns {
			line += column.Name + "=" + column.Text(i) + " "
		}
		got = append(got, line)
	}
	holds := func(line, parts string) bool {
		return !slices.ContainsFunc(strings.Split(parts, "|"), func(part string) bool { return !strings.Contains(line, part) })
	}
	if !slices.EqualFunc(got, want, holds) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return result
}
