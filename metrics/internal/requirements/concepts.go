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
	prepare:   (*course).provenFirst,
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

// provenFirst holds the concepts that came last as unproven, until the student does well at a task with each.
func (c *course) provenFirst() check {
	concepts := c.newSyllabus(func(t history.Task) []string { return slices.Concat(t.Concepts, t.GameConcepts) })
	var unproven []int32
	return check{
		among: "Attempts that followed a solve within the good time with the concepts that came last, " +
			"among the attempts of all students that brought a further concept of either kind.",
		judge: func(j journey, t *tally) {
			concepts.follow(j.student)
			unproven = unproven[:0]
			begun := false
			for i := range j.steps {
				s := &j.steps[i]
				if fresh := concepts.meet(s.task); len(fresh) > 0 {
					if begun {
						t.count(s, len(unproven) == 0)
					}
					unproven, begun = append(unproven[:0], fresh...), true
				}
				if len(unproven) > 0 && s.solved && s.seconds <= float32(c.GoodTime[s.task]) {
					unproven = slices.DeleteFunc(unproven, func(concept int32) bool { return slices.Contains(concepts.ofTask[s.task], concept) })
				}
			}
		},
	}
}
