package requirements

import "example.com/pipeline/table"

var bestPastSequencesIn5Minutes = requirement{
	name:      "best-past-sequences-in-5-minutes",
	statement: "The best students spend at most 5 minutes on tasks that take only a sequence of commands.",
	needs:     []need{needTimes, needConcepts, needLoops, needSequences},
	prepare: func(c *course) check {
		s := &sequenceClock{course: c, sequence: table.Map(c.tasks, c.isSequence)}
		return check{
			among: "Students who solved a task with a loop or a condition before they had spent over 5 minutes on sequences, among " +
				c.best().words + " who did either.",
			judge: s.judge,
		}
	},
}

// sequenceClock runs only on sequence tasks, and stops at the first solve of another. Going back later is a student's choice.
type sequenceClock struct {
	*course
	sequence []bool // by task
	deciding []step
}

func (c *sequenceClock) judge(j journey, t *tally) {
	c.deciding = c.deciding[:0]
	spent := 0.0
	for _, s := range j.steps {
		movedOn := s.solved && !c.sequence[s.task] && c.tasks[s.task].Listed
		if c.sequence[s.task] {
			spent += float64(s.practice)
		} else if !movedOn {
			continue
		}
		c.deciding = append(c.deciding, s)
		if movedOn || spent > 5*minute {
			t.countStudent(c.deciding, c.isBest(j), movedOn)
			return
		}
	}
	t.countStudent(nil, false, false)
}
