package requirements

import "example.com/pipeline/internal/rowset"

const minute = 60

var solvedIn15Minutes = requirement{
	name:      "solved-in-15-minutes",
	statement: "Students solve every task within 15 minutes.",
	needs:     []need{needTimes},
	prepare: func(*course) check {
		return check{
			among: "Attempts solved within 15 minutes, among the attempts of all students. The exports do not say which were recommended.",
			judge: func(j journey, t *tally) { countSolvedWithin(15*minute, j.steps, t) },

			timesSolves: true,
		}
	},
}

var firstTasksIn2Minutes = requirement{
	name:      "first-tasks-in-2-minutes",
	statement: "Students solve each of their first few tasks within 2 minutes.",
	needs:     []need{needTimes},
	prepare: func(*course) check {
		const firstFew = 5
		return check{
			among: "Attempts solved within 2 minutes, among the first five attempts of all students.",
			judge: func(j journey, t *tally) { countSolvedWithin(2*minute, j.steps[:min(len(j.steps), firstFew)], t) },

			timesSolves: true,
		}
	},
}

// countSolvedWithin passes over a solve without a time. A failure needs none, and some systems time only their solves.
func countSolvedWithin(limit float32, steps []step, t *tally) {
	for i := range steps {
		if s := &steps[i]; s.seconds >= 0 || !s.solved {
			t.count(s, rowset.OneIf(s.solved)&rowset.OneIf(s.seconds <= limit) == 1)
		}
	}
}
