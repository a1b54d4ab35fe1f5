package findings

import (
	"fmt"
	"math"
)

// movedTogether returns the tasks that changed in one direction without an edit, if they are too many for a coincidence.
func (s *survey) movedTogether(changed []reading, tested int) []int {
	for _, direction := range []float64{-1, 1} {
		alike := filter(changed, func(shift reading) bool { return shift.value*direction > 0 && s.lastEdit(shift.task) == "" })
		if len(alike) >= max(6, tested/10) {
			return tasksOf(alike)
		}
	}
	return nil
}

// pooled gives the recent mean over some tasks, and what the same mix of tasks had before.
func (m measure) pooled(tasks []int) (now, before float64) {
	n := 0.0
	for _, task := range tasks {
		windows := m.windows(task)
		n += windows[recent].n
		now += windows[recent].observed
		before += windows[recent].n * windows[earlier].mean()
	}
	return now / n, before / n
}

// commonDrift counts the tasks that moved with the majority, if nearly all did and by enough. It does not allow for who
// attempted them, because a new audience is what it looks for.
func (m measure) commonDrift(tasks []int) int {
	const (
		leastPart    = 0.6 // of the change that one task needs
		signCritical = 3
	)
	now, before := m.pooled(tasks)
	drift := m.scale(now) - m.scale(before)
	moved := len(filter(tasks, func(task int) bool {
		return (m.windows(task)[recent].mean()-m.windows(task)[earlier].mean())*drift > 0
	}))
	if math.Abs(drift) >= leastPart*m.least && float64(2*moved-len(tasks)) >= signCritical*math.Sqrt(float64(len(tasks))) {
		return moved
	}
	return 0
}

func (s *survey) describeAudience(m measure, tasks []int, where string) finding {
	now, before := m.pooled(tasks)
	f := finding{
		subject: aboutLog("audience"), students: s.recentStudents, severity: low,
		evidence: fmt.Sprintf("In the last %s %s %s on %s, from %s to %s, which points to the audience rather than the tasks.",
			plural(s.RecentDays, "day"), m.name, byDirection(now-before, "rose", "fell"), where, m.show(before), m.show(now)),
		action: "Leave the tasks as they are until you know who came (a new class or school?) and whether the system as a whole changed.",
	}
	if (now-before)*m.worse > 0 {
		f.severity = medium
	}
	return f
}
