package findings

import (
	"errors"
	"testing"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table/schema"
)

func TestLastingDamageStaysOpenBelowARecentStep(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) {
		if a.task == 3 && a.day >= 20 || a.task == 10 && a.day >= days-10 {
			a.logit -= 2.5
		}
	}
	c.expect(t, "kind=changed task=10 |students=200 ", "kind=changed task=3 |status=continuing|about 2025-01-26")
}

func TestDeclaredChangesGetTheirVerdicts(t *testing.T) {
	c := newCourse(true)
	c.difficulty[10] += 1.2 // its mean over the whole history
	c.tweak = func(a *try) {
		if a.task == 10 && a.day < 35 {
			a.logit -= 1.2
		} else if a.task == 10 {
			a.logit += 1.2
		}
	}
	c.settings.Declared = []changes.Declared{{Task: "task-10", Day: monday + 35}, {Task: "12", Day: monday + 30}, {Task: "14", Day: monday + days}}
	got := c.expect(t).Changes // a task that was fixed is neither changed nor misplaced
	if len(got) != 3 || got[0].Verdict != schema.TooEarly || got[0].Needed < 50 || got[1].Verdict != schema.Easier || got[2].Verdict != schema.NoChange {
		t.Errorf("%+v", got)
	}
}

func TestAChangeToAnUnknownTaskIsAMistake(t *testing.T) {
	c := newCourse(true)
	c.settings.Declared = []changes.Declared{{Task: "nothing", Day: monday}}
	abilities := c.play()
	_, err := Detect(t.Context(), &c.log, c.index(t, &c.log), c.calibration(abilities), &curves.Set{}, c.settings)
	if _, isMistake := errors.AsType[changes.Mistake](err); !isMistake {
		t.Errorf("got %v", err)
	}
}
