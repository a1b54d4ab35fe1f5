package metrics

import (
	"context"

	"example.com/pipeline/metrics/internal/tally"
)

// counts is the log counted by task, by student and by day.
type counts struct {
	*source
	byTask, byStudent []tally.Tries
	recentByTask      []tally.Outcomes
	total             tally.Tries
	activity          activity
}

func (s *source) count(ctx context.Context) (*counts, error) {
	a, c := &s.attempts, &counts{
		source: s, byTask: make([]tally.Tries, len(s.tasks)), byStudent: make([]tally.Tries, s.log.Students.Len()),
		recentByTask: make([]tally.Outcomes, len(s.tasks)),
	}
	for i, solved := range a.Solved {
		c.byTask[a.Task[i]].Add(a.Tries[i], solved)
		c.byStudent[a.Student[i]].Add(a.Tries[i], solved)
		if s.isRecent(i) {
			c.recentByTask[a.Task[i]].Add(solved)
		}
	}
	for _, task := range c.byTask {
		c.total.Merge(task)
	}
	return c, c.countDays(ctx)
}

func wasAttempted(t tally.Tries) bool { return t.Attempts > 0 }
