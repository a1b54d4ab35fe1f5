package metrics

import (
	"context"

	"example.com/pipeline/history"
)

// Counts is the log counted by task, by student and by day.
type Counts struct {
	*Source
	tries     []uint8
	byTask    []taskCount
	byStudent []studentCount
	total     taskCount
	calendar  calendar
}

type taskCount struct {
	outcomes
	recent outcomes
	// first counts first tries, so its attempts are the task's students; solvers is how many of them ever solved it.
	first   outcomes
	solvers int32
}

func (t taskCount) eventualRatio() float64 { return share(t.solvers, t.first.attempts) }

type studentCount struct {
	outcomes
	tasksSolved int32
}

// Count counts the attempts. Tries holds the flags history.FirstTry and history.SolvedBefore for each.
func (s *Source) Count(ctx context.Context, tries []uint8) (*Counts, error) {
	c := &Counts{
		Source: s, tries: tries,
		byTask: make([]taskCount, len(s.tasks)), byStudent: make([]studentCount, s.log.Students.Len()),
	}
	c.countOutcomes()
	for _, task := range c.byTask {
		c.total.merge(task.outcomes)
		c.total.first.merge(task.first)
		c.total.solvers += task.solvers
	}
	return c, c.countDays(ctx)
}

func (c *Counts) countOutcomes() {
	for i, solved := range c.attempts.Solved {
		task, student := &c.byTask[c.attempts.Task[i]], &c.byStudent[c.attempts.Student[i]]
		task.add(solved)
		student.add(solved)
		if c.isRecent(i) {
			task.recent.add(solved)
		}
		if c.tries[i]&history.FirstTry != 0 {
			task.first.add(solved)
		}
		if c.tries[i]&history.SolvedBefore == 0 {
			task.solvers += int32(solved)
			student.tasksSolved += int32(solved)
		}
	}
}
