package findings

import (
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

func TestASoundCourseHasNoFindings(t *testing.T) {
	if result := newCourse(true).expect(t); result.TasksTested != 27 {
		t.Errorf("%d tasks were tested", result.TasksTested)
	}
}

func TestAMisplacedTaskGoesToAnotherPhase(t *testing.T) {
	c := newCourse(true)
	c.difficulty[9] += 1.6
	c.difficulty[16] += 0.3
	c.difficulty[23] -= 1.6
	c.expect(t,
		"kind=misplaced task=9 |1.6 logits harder than the rest of level 2|Move it to phase 3 of this level|status=continuing students=1400 ",
		"kind=misplaced task=23 |severity=low|1.6 logits easier|Move it to phase 1 of this level")
}

func TestAnotherLevelIsProposedOnlyIfItHasTheConcepts(t *testing.T) {
	c := newCourse(true)
	c.difficulty[8] += 1.5
	c.log.Catalogue.Tasks[8].Concepts = []string{history.ConceptWhile}
	c.expect(t, "task=8 |simplify it or add a hint. ")
	c.log.Catalogue.Tasks[12].Concepts = []string{history.ConceptWhile}
	c.expect(t, "task=8 |level 2 has its concepts")
}

func TestStepsBetweenPhasesAreNoFault(t *testing.T) {
	c := newCourse(true)
	for task := range perLevel {
		c.difficulty[task] += 1.3 * float64(task/3-1)
	}
	c.expect(t)
}

func TestTasksThatCannotBeFixedOrComparedAreLeftAlone(t *testing.T) {
	c := newCourse(false)
	c.difficulty[1], c.difficulty[2], c.difficulty[3] = 0, 0, 0
	c.log.Catalogue.Tasks[1].Retired = true
	c.linkedSet = make([]int32, len(c.difficulty))
	c.linkedSet[2] = 1
	c.tweak = func(a *try) { a.skip = a.task == 3 && a.student%100 != 0 }
	c.expect(t)
}

func TestASlowTaskIsFoundButNotOneWithIdleTabs(t *testing.T) {
	c := newCourse(false)
	c.tweak = func(a *try) {
		if a.task == 4 {
			a.seconds *= 3
		}
		if a.task == 5 && a.student%2 == 0 {
			a.seconds = 50_000
		}
	}
	c.expect(t, "kind=slow task=4 |times as long")
}

func TestAHardTaskIsNotAlsoSlow(t *testing.T) {
	c := newCourse(false)
	c.difficulty[10] += 2
	c.tweak = func(a *try) { a.seconds *= 0.1 / contrast.Logistic(-c.difficulty[a.task]-3) }
	c.settings.IdleSeconds = 100_000
	c.expect(t, "kind=misplaced task=10 ")
}

func TestAChangeIsNewAndNamesItsEdit(t *testing.T) {
	c := newCourse(true)
	c.log.Catalogue.Tasks[10].Edits = []history.Edit{{After: monday + 62, By: monday + 69, Fields: []string{"name", "solution"}}}
	c.tweak = func(a *try) {
		if a.task == 10 && a.day >= days-7 {
			a.logit -= 5
		}
		if a.task == 3 && a.day >= days-14 {
			a.seconds *= 4
		}
	}
	result := c.expect(t,
		"kind=changed task=3 |status=continuing|solving time",
		"kind=changed task=10 |status=new students=140 |harder|its name and solution changed in the catalogue between 2025-03-09 and 2025-03-16")
	if result.Open != 2 || result.New != 1 || len(result.Tasks) != 2 || result.Tasks[1] != 10 {
		t.Errorf("%+v", result)
	}
}

func TestAChangeThatHasPassedIsGone(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) {
		if a.task == 10 && a.day/7 == 8 {
			a.logit -= 5
		}
	}
	if result := c.expect(t, "kind=changed task=10 |status=gone|A week ago: it changed about 2025-03-03"); result.Open != 0 || len(result.Tasks) != 0 {
		t.Errorf("%+v", result)
	}
}

func TestTasksThatChangeTogetherAreOneFinding(t *testing.T) {
	for _, changed := range []int{8, 27} {
		c := newCourse(true)
		c.tweak = func(a *try) {
			if a.task < changed && a.day >= days-14 {
				a.logit -= 1.8
			}
		}
		c.expect(t, "kind=changed task= |students=280 |first-try success fell|audience")
	}
}

func TestAnUndiscriminatingTaskIsNotAlsoMisplaced(t *testing.T) {
	c := newCourse(true)
	c.difficulty[4] = 0
	c.tweak = func(a *try) {
		if a.task == 4 {
			a.logit = 0
		}
	}
	c.expect(t, "kind=undiscriminating task=4 ")
}

func TestLeavingIsNotFailing(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) {
		some := a.student%2 == 0
		a.quitFailing = a.task == 10 && some || a.task == 19 && !some
		a.quitPassing = a.task == 19 && !some || a.task == 3 && a.student%5 == 0
	}
	result := c.expect(t, "kind=dropout task=10 |against 0% after a failure")
	if result.Abandoned[3] != 0 || result.Abandoned[10] < 100 {
		t.Errorf("abandoned: %v", result.Abandoned)
	}
}

func TestRecentStudentsHaveNotLeftYet(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) { a.quitFailing = a.task == 10 && a.day >= days-14 }
	if result := c.expect(t); result.Abandoned[10] != 0 {
		t.Errorf("%d have left", result.Abandoned[10])
	}
}

func TestAnUnevenLevelIsOneFinding(t *testing.T) {
	c := newCourse(false)
	for task := range 4 {
		c.difficulty[2*task] -= 2.5
	}
	c.expect(t, "kind=uneven-phase task= name= level=1 phase= |students=1400 |2.5 logits apart|task-0, task-2, task-4 and task-6|and 2 more")
}

func TestLevelOrderNamesTheEarlierLevel(t *testing.T) {
	c := newCourse(true)
	for task := range perLevel {
		c.difficulty[perLevel+task] = 1.6
	}
	c.expect(t, "kind=level-order task= name= level=2 |Level 2 is 0.6 logits harder than level 3")
	c.log.Catalogue.Unordered = true
	c.expect(t)
}
