package findings

import (
	"slices"
	"testing"

	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

func TestAFullListKeepsTheSurestOfEachKind(t *testing.T) {
	c := newCourse(false)
	c.difficulty[1] += 1.4
	c.difficulty[10] += 2.4
	c.difficulty[19] += 1.8
	c.tweak = func(a *try) {
		if a.task == 4 {
			a.seconds *= 3
		}
	}
	c.settings.MaxTasks = 2
	c.expect(t, "kind=misplaced task=10 ", "kind=slow task=4 ",
		"kind=misplaced task= |no room for 2 further tasks of this kind: task-19 and task-1|about=tasks")
}

func TestLeadsComeLastWithTheSurestFirst(t *testing.T) {
	d := Detected{findings: []finding{
		{students: 900, lead: true, sureness: 2}, {students: 30, lead: true, sureness: 4}, {students: 20, sureness: 9}, {students: 50},
	}}
	if got := table.Map(d.ranked(), func(f finding) int { return f.students }); !slices.Equal(got, []int{50, 20, 30, 900}) {
		t.Errorf("ranked as %v", got)
	}
}

func TestALogHasLeadsOnlyIfTheyExceedChance(t *testing.T) {
	s := &survey{Settings: DefaultSettings()}
	tasks := func(n int, sign float64) []suspicion {
		return slices.Repeat([]suspicion{suspicion{}.with(contrast.Estimate{Value: sign, Variance: 0.2}, 1)}, n)
	}
	// About 2.5% of such tasks reach the odds by chance.
	if s.exceedChance(slices.Concat(tasks(1000, 0), tasks(30, 1))) || !s.exceedChance(slices.Concat(tasks(100, 0), tasks(30, 1))) {
		t.Error("30 suspects are chance among 1,000 tasks, and are not among 100")
	}
}

// Only quick students meet the slow task, so it may take them less time than everyone takes at the rest.
func TestAFindingThatItsOwnFiguresRefuteIsDropped(t *testing.T) {
	slowFor := func(quickening float64) *course {
		c := newCourse(false)
		c.tweak = func(a *try) {
			quick := a.student%4 == 0
			if quick {
				a.seconds /= quickening
			}
			if a.task == 4 {
				a.seconds, a.skip = 4*a.seconds, !quick
			}
		}
		return c
	}
	slowFor(1).expect(t, "kind=slow task=4 ")
	slowFor(8).expect(t)
}
