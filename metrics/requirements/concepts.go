package requirements

import (
	"slices"

	"example.com/pipeline/internal/history"
	"example.com/pipeline/internal/table"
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
			for i := range j.steps {
				if fresh := s.meet(j.student, &j.steps[i]); len(fresh) > 0 {
					t.count(&j.steps[i], len(fresh) == 1)
				}
			}
		},
	}
}

// syllabus numbers the concepts, and knows which of them the student whose journey it follows has met.
type syllabus struct {
	ofTask [][]int
	// lastMetBy holds, by concept, the latest student to meet it.
	lastMetBy []int
	fresh     []int
}

func (c *course) newSyllabus(conceptsOf func(history.Task) []string) *syllabus {
	numbers := map[string]int{}
	number := func(concept string) int {
		if _, known := numbers[concept]; !known {
			numbers[concept] = len(numbers)
		}
		return numbers[concept]
	}
	ofTask := table.Map(c.tasks, func(t history.Task) []int { return table.Map(conceptsOf(t), number) })
	return &syllabus{ofTask: ofTask, lastMetBy: slices.Repeat([]int{history.None}, len(numbers))}
}

// meet returns the concepts that a step brings for the first time. They hold until the next call.
func (s *syllabus) meet(student int, at *step) []int {
	s.fresh = s.fresh[:0]
	if at.firstTry {
		for _, concept := range s.ofTask[at.task] {
			if s.lastMetBy[concept] != student {
				s.lastMetBy[concept] = student
				s.fresh = append(s.fresh, concept)
			}
		}
	}
	return s.fresh
}

// backlog holds the concepts that came last, until the student does well at a task with each.
type backlog struct {
	*course
	*syllabus
	unproven []int
}

func (b *backlog) judge(j journey, t *tally) {
	b.unproven = b.unproven[:0]
	begun := false
	for i := range j.steps {
		s := &j.steps[i]
		if fresh := b.meet(j.student, s); len(fresh) > 0 {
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
