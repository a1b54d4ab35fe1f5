package findings

import (
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/table/schema"
)

// movedTogether returns the tasks that changed in one direction without an edit, if they are too many for a coincidence.
func (s *survey) movedTogether(changed []reading, tested int) []int {
	const leastTasks, leastPercent = 6, 10
	for _, direction := range []float64{-1, 1} {
		alike := filter(changed, func(shift reading) bool { return shift.value*direction > 0 && s.lastEdit(shift.task) == "" })
		if len(alike) >= max(leastTasks, tested*leastPercent/100) {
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

// commonDrift counts the tasks that moved with the majority, if most did, by enough, and by more than the log varies from
// day to day. It does not allow for who attempted them, because a new audience is what it looks for.
func (s *survey) commonDrift(m measure, tasks []int) int {
	const (
		leastMoved = 2.0 / 3 // of the tasks
		leastPart  = 0.6     // of the change that one task needs
		critical   = 3       // standard errors
	)
	if len(tasks) < leastForCommonShift {
		return 0
	}
	now, before := m.pooled(tasks)
	drift := m.scale(now) - m.scale(before)
	moved := len(filter(tasks, func(task int) bool {
		return (m.windows(task)[recent].mean()-m.windows(task)[earlier].mean())*drift > 0
	}))
	if math.Abs(drift) >= leastPart*m.least && float64(moved)/float64(len(tasks)) >= leastMoved &&
		math.Abs(now-before) > critical*s.driftError(m, tasks) {
		return moved
	}
	return 0
}

// driftError is the standard error of the pooled change, with each day as one cluster, so that a class counts once.
func (s *survey) driftError(m measure, tasks []int) float64 {
	usual := slices.Repeat([]float64{math.NaN()}, len(s.Tasks))
	for _, task := range tasks {
		usual[task] = m.windows(task)[earlier].mean()
	}
	var windows [2]residuals
	for i, day := range s.attempts.Day {
		if value := m.observe(i) - usual[s.attempts.Task[i]]; !math.IsNaN(value) {
			windows[s.window(day)].add(day, value, value, 1)
		}
	}
	now, before := &windows[recent], &windows[earlier]
	now.closeDay()
	before.closeDay()
	// The recent days are few, so they are taken to vary at least as much as the earlier ones.
	dayVariance := before.dayScatter() / before.weightWeight
	return math.Sqrt(dayVariance*before.concentration() + max(dayVariance, now.dayScatter()/now.weightWeight)*now.concentration())
}

func (s *survey) describeAudience(m measure, tasks []int, where string) finding {
	now, before := m.pooled(tasks)
	f := finding{
		subject: aboutNamed(schema.AboutAudience, ""), students: s.recentStudents, severity: schema.Low,
		evidence: fmt.Sprintf("In the last %s %s %s on %s, from %s to %s, which points to the audience rather than the tasks.",
			plural(s.RecentDays, "day"), m.name, byDirection(now-before, "rose", "fell"), where, m.show(before), m.show(now)),
		action: "Leave the tasks as they are until you know who came (a new class or school?) and whether the system as a whole changed.",
	}
	if (now-before)*m.worse > 0 {
		f.severity = schema.Medium
	}
	return f
}
