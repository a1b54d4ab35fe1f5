package findings

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table/schema"
)

func TestTheSettingsAcknowledgeAFinding(t *testing.T) {
	c := newCourse(false)
	c.difficulty[1] += 1.6
	c.difficulty[10] += 1.6
	c.difficulty[20] += 1.6
	err := toml.Unmarshal([]byte(`acknowledge = [
		{task = 1, note = "by id"}, {kind = "misplaced", task = "task-10", note = "by name"},
		{kind = "slow", task = 20, note = "another kind"}, {level = 3, note = "the level itself"},
	]`), &c.settings)
	if err := errors.Join(err, c.settings.Validate()); err != nil {
		t.Fatal(err)
	}
	c.expect(t, "acknowledged=by id", "acknowledged=by name", "acknowledged= ")
}

func TestValidateNamesTheKey(t *testing.T) {
	for want, change := range map[string]func(*Settings){
		"findings.min_gap":     func(s *Settings) { s.MinGap = math.NaN() },
		"findings.recent_days": func(s *Settings) { s.RecentDays = 0 },
		"must be one of":       func(s *Settings) { s.Acknowledge = []Acknowledgement{{Kind: "hard", Note: "x"}} },
		"needs a note":         func(s *Settings) { s.Acknowledge = []Acknowledgement{{Task: "1"}} },
		"a level or a concept": func(s *Settings) { s.Acknowledge = []Acknowledgement{{Note: "x"}} },
	} {
		settings := DefaultSettings()
		change(&settings)
		if err := settings.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLogsThatLackThings(t *testing.T) {
	c := newCourse(true)
	c.difficulty[4] += 1.6
	abilities := c.play()
	whole := c.log.Attempts.Values()
	for attempts, want := range map[int]int{0: 0, 1: 0, len(whole.Task): 1} {
		c.log.Attempts = history.NewAttempts(history.Values{Student: whole.Student[:attempts], Task: whole.Task[:attempts], Solved: whole.Solved[:attempts]})
		result := Compare(c.detect(t, &c.log, abilities), nil, c.settings)
		if result.Open != want || result.New != want || result.Abandoned != nil {
			t.Errorf("%d attempts without dates or times: %+v", attempts, result)
		}
	}
}

func TestWithoutLevelsDropoutIsStillFound(t *testing.T) {
	c := newCourse(false)
	c.log.Catalogue.Levels = nil
	for i := range c.log.Catalogue.Tasks {
		c.log.Catalogue.Tasks[i].Level = history.None
	}
	c.tweak = func(a *try) { a.quitFailing = a.task == 10 && a.student%2 == 0 || (a.student+a.task)%17 == 0 }
	c.expect(t, "kind=dropout task=10 |the other tasks")
}

func TestDetectStopsWhenCancelled(t *testing.T) {
	c := newCourse(true)
	abilities := c.play()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Detect(ctx, &c.log, c.index(t, &c.log), c.calibration(abilities), &curves.Set{}, c.settings); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEverySubjectHasOneLabel(t *testing.T) {
	c := newCourse(true)
	for want, about := range map[string]subject{
		"task: task-4":            {about: schema.AboutTask, task: 4},
		"level: Level 2":          aboutLevel(1, history.None),
		"phase: Level 2, phase 3": aboutLevel(1, 5),
		"concept: Concept loops":  aboutNamed(schema.AboutConcept, "loops"),
		"group: Group 7b":         aboutNamed(schema.AboutGroup, "7b"),
		"audience: The audience":  aboutNamed(schema.AboutAudience, ""),
		"data: The exports":       aboutData("quiet week"),
	} {
		row := Compare(&Detected{catalogue: c.log.Catalogue, findings: []finding{{subject: about}}}, nil, c.settings).Table.Row(0)
		if got := string(schema.About.At(row)) + ": " + schema.Subject.At(row); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
