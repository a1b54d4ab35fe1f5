package requirements

import "example.com/pipeline/table"

var bestPastSequencesIn5Minutes = requirement{
	name:      "best-past-sequences-in-5-minutes",
	statement: "The best students spend at most 5 minutes on tasks that take only a sequence of commands.",
	needs:     []need{needTimes, needConcepts, needLoops, needSequences},
	prepare:   (*course).pastSequences,
}

// pastSequences runs a clock only on sequence tasks, and stops it at the first solve of another. Going back later is a
// student's choice.
func (c *course) pastSequences() check {
	isSequence := table.Map(c.tasks, c.isSequence)
	var deciding []step
	return check{
		among: "Students who solved a task with a loop or a condition before they had spent over 5 minutes on sequences, among " +
			c.best().words + " who did either.",
		judge: func(j journey, t *tally) {
			deciding = deciding[:0]
			spent := 0.0
			for _, s := range j.steps {
				movedOn := s.solved && !isSequence[s.task] && c.tasks[s.task].Listed
				if isSequence[s.task] {
					spent += float64(s.practice)
				} else if !movedOn {
					continue
				}
				deciding = append(deciding, s)
				if movedOn || spent > 5*minute {
					t.countStudent(deciding, c.isBest(j), movedOn)
					return
				}
			}
			t.countStudent(nil, false, false)
		},
	}
}
