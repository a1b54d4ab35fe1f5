package metrics

import (
	"context"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
)

// counts is the log counted by task, by student and by day.
type counts struct {
	*source
	byTask, byStudent []tally.Tries
	recentByTask      []tally.Outcomes
	// studentsByTask is more than the first tries where a student's first lies outside the log.
	studentsByTask []int32
	total          tally.Tries
	activity       activity
}

// countWithPast also counts the log with what came before its term, if it has one.
func (s *source) countWithPast(ctx context.Context) (own, allTime *counts, err error) {
	past := s.log.AllTime()
	if past == s.log {
		own, err = s.count(ctx, nil)
		return own, own, err
	}
	if allTime, err = newSource(past, s.settings).count(ctx, nil); err != nil {
		return nil, nil, err
	}
	own, err = s.count(ctx, allTime.activity.stays)
	return own, allTime, err
}

// count is given the students' stays of all time, or nil if the log is of all time.
func (s *source) count(ctx context.Context, stays []stay) (*counts, error) {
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
	c.studentsByTask = table.Map(c.byTask, func(t tally.Tries) int32 { return t.First.Attempts })
	if !s.log.Scope.IsWhole() {
		c.allowForOutsideTries()
	}
	for _, task := range c.byTask {
		c.total.Merge(task)
	}
	return c, c.countDays(ctx, stays)
}

// allowForOutsideTries deals with retries whose first try is not in the log. Their students count, but their solves are no part
// of the eventual success of the first tries that are.
func (c *counts) allowForOutsideTries() {
	a := &c.attempts
	// With first tries in the place of solves, the flags tell which attempts follow a first try within the log.
	within := history.MarkTries(a.Student, a.Task, table.Map(a.Tries, func(flags uint8) uint8 { return flags & history.FirstTry }))
	for i, flags := range within {
		if a.IsFirstTry(i) || flags&history.SolvedBefore != 0 {
			continue
		}
		if flags&history.FirstTry != 0 {
			c.studentsByTask[a.Task[i]]++
		}
		if a.Tries[i]&history.SolvedBefore == 0 {
			c.byTask[a.Task[i]].FirstSolves -= int32(a.Solved[i])
		}
	}
}

func wasAttempted(t tally.Tries) bool { return t.Attempts > 0 }
