package findings

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

// withConcepts deals the tasks out to three concepts, so that a concept's tasks are not neighbours.
func (c *course) withConcepts() *course {
	for task := range c.log.Catalogue.Tasks {
		c.log.Catalogue.Tasks[task].Concepts = []string{"c" + strconv.Itoa(task%3)}
	}
	return c
}

func (c *course) survey(t *testing.T) *survey {
	t.Helper()
	abilities := c.play()
	s, err := newSurvey(t.Context(), &c.log, c.index(t, &c.log), c.calibration(abilities), c.settings)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// knack is a student's fixed advantage in one part of the course.
func knack(student, part int) float64 {
	return 1.2 * rand.New(rand.NewPCG(uint64(student), uint64(part))).NormFloat64()
}

func TestAFormCountsOnlyWhereTheLogShowsIt(t *testing.T) {
	for name, test := range map[string]struct {
		tweak func(*try)
		shown [forms]bool
	}{
		"one ability": {func(*try) {}, [forms]bool{}},
		"by concept":  {func(a *try) { a.logit += knack(a.student, a.task%3) }, [forms]bool{conceptForm: true}},
		"by time":     {func(a *try) { a.logit += knack(a.student, a.task/perLevel) }, [forms]bool{nearbyForm: true}},
	} {
		c := newCourse(false).withConcepts()
		c.tweak = test.tweak
		for form, share := range c.survey(t).newStandingWalk().shares {
			if test.shown[form] && share < 0.5 || !test.shown[form] && share > 0.1 {
				t.Errorf("%s: form %d has a share of %.2f", name, form, share)
			}
		}
	}
}

func TestStandingSharpensTheSlopeWithoutJudgingATryByItself(t *testing.T) {
	const lucky = 13
	slopeOf := func(c *course) reading {
		c.tweak = func(a *try) {
			if a.logit += knack(a.student, a.task%3); a.task == lucky {
				a.logit = 0.5
			}
		}
		return c.survey(t).slope(lucky)
	}
	blunt, sharp := slopeOf(newCourse(false)), slopeOf(newCourse(false).withConcepts())
	if sharp.Z() > 2.5 || sharp.Variance > 0.9*blunt.Variance {
		t.Errorf("a task of pure luck has the slope %+v with concepts, and %+v without", sharp, blunt)
	}
}
