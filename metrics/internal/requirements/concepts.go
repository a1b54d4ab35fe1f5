package requirements

import (
	"slices"

	"example.com/pipeline/history"
)

var oneNewProgrammingConcept = requirement{
	name:      "one-new-programming-concept",
	statement: "A task brings a student at most one new programming concept.",
	needs:     []need{needConcepts},
	prepare: func(c *course) check {
		return c.oneAtATime("programming", func(t history.Task) []string { return t.Concepts })
	},
}

var oneNewGameConcept = requirement{
	name:      "one-new-game-concept",
	statement: "A task brings a student at most one new game concept.",
	needs:     []need{needGameConcepts},
	prepare: func(c *course) check {
		return c.oneAtATime("game", func(t history.Task) []string { return t.GameConcepts })
	},
}

var goodBeforeNewConcept = requirement{
	name:      "good-before-new-concept",
	statement: "No new concept comes until the student has solved a task with the last one with a good performance.",
	needs:     []need{needTimes, needConcepts},
	prepare: func(c *course) check {
		b := &backlog{course: c, syllabus: c.newSyllabus(func(t history.Task) []string { return slices.Concat(t.Concepts, t.GameConcepts) })}
		return check{
			among: "Attempts that followed a solve within the good time with the concepts that came last, " +
				"among the attempts of all students that brought a further concept of either kind.",
			judge: b.judge,
		}
	},
}

// oneAtATime leaves out the attempts that bring nothing new. They are most of any long log, and would hide the rest.
func (c *course) oneAtATime(kind string, conceptsOf func(history.Task) []string) check {
	s := c.newSyllabus(conceptsOf)
	return check{
		among: "Attempts that brought just one new " + kind + " concept, among the attempts of all students that brought any.",
		judge: func(j journey, t *tally) {
			s.follow(j.student)
			for i := range j.steps {
				if fresh := s.meet(j.steps[i].task); len(fresh) > 0 {
					t.count(&j.steps[i], len(fresh) == 1)
				}
			}
		},
	}
}

// backlog holds the concepts that came last, until the student does well at a task with each.
type backlog struct {
	*course
	*syllabus
	unproven []int
}

func (b *backlog) judge(j journey, t *tally) {
	b.follow(j.student)
	b.unproven = b.unproven[:0]
	begun := false
	for i := range j.steps {
		s := &j.steps[i]
		if fresh := b.meet(s.task); len(fresh) > 0 {
			if begun {
				t.count(s, len(b.unproven) == 0)
			}
			b.unproven, begun = append(b.unproven[:0], fresh...), true
		}
		if len(b.unproven) > 0 && s.solved && s.seconds <= float32(b.GoodTime[s.task]) {
			b.unproven = slices.DeleteFunc(b.unproven, func(concept int) bool { return slices.Contains(b.ofTask[s.task], concept) })
		}
	}
}
