package findings

import (
	"testing"

	"example.com/pipeline/history"
)

func (c *course) withoutLevels() *course {
	c.log.Catalogue.Levels = nil
	for task := range c.log.Catalogue.Tasks {
		c.log.Catalogue.Tasks[task].Level = history.None
	}
	return c
}

func TestWithoutLevelsATaskIsComparedWithItsConcept(t *testing.T) {
	c := newCourse(false).withoutLevels().withConcepts()
	for task := range c.difficulty {
		c.difficulty[task] = 2.5 * float64(task%3-1)
	}
	c.expect(t)
	c.difficulty[9] += 2.5 // like the course's mean, and its neighbours'
	c.difficulty[14] -= 2.5
	c.expect(t, "kind=misplaced task=9 |2.5 logits harder than the 8 other tested tasks of concept c0|Check its answer key")
}

func TestWithoutConceptsATaskIsComparedWithThoseAroundIt(t *testing.T) {
	c := newCourse(false).withoutLevels()
	for task := range c.difficulty {
		c.difficulty[task] = 0.2*float64(task) - 3
	}
	c.expect(t)
	c.difficulty[5] += 2.5
	c.expect(t, "kind=misplaced task=5 |2.5 logits harder than the tasks that students meet around it")
}

func TestLevelsWithoutAnOrderGetNoAdviceOnOrder(t *testing.T) {
	c := newCourse(false)
	c.log.Catalogue.Unordered = true
	c.difficulty[9] += 1.6
	c.expect(t, "kind=misplaced task=9 |the rest of level 2|action=Check its answer key")
}
