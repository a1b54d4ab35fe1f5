package requirements

import (
	"math"
	"slices"
)

// journey is one student's attempts, in order.
type journey struct {
	student int
	steps   []step
	// practice is the sum of the steps' practice.
	practice float64
}

type step struct {
	task, week int32
	// seconds is NaN where unknown. practice is what the step adds to the practice time: capped, and 0 where unknown.
	seconds, practice float32
	// early is whether the step is before the term. It is a part of the journey, but gives no case.
	solved, early bool
}

// journey reuses the memory of the steps.
func (c *course) journey(student int, steps []step) journey {
	a, rows := &c.attempts, c.Log.Attempts.OfStudent(student)
	steps = slices.Grow(steps[:0], len(rows))[:len(rows)]
	// The rows lie far apart. Read a column at a time, they arrive from memory side by side.
	tasks, solved, times, days := a.Task, a.Solved, a.Time, a.Day
	for n, i := range rows {
		steps[n] = step{task: tasks[i], seconds: float32(math.NaN()), solved: solved[i] == 1}
	}
	for n := 0; days != nil && n < len(rows); n++ {
		day := days[rows[n]]
		steps[n].week, steps[n].early = int32(c.calendar.WeekOf(day)), day < c.calendar.FirstDay
	}
	practice := 0.0
	for n := 0; times != nil && n < len(rows); n++ {
		if s, seconds := &steps[n], times[rows[n]]; seconds >= 0 {
			s.seconds, s.practice = seconds, min(seconds, float32(c.TimeCap))
			practice += float64(s.practice)
		}
	}
	return journey{student, steps, practice}
}

// isSelected is false for a student of another group, and for one who left before the term.
func (j journey) isSelected() bool {
	return slices.ContainsFunc(j.steps, func(s step) bool { return !s.early })
}

// race follows a journey until it arrives at a goal, or its practice time passes a limit. It returns the steps until then.
func (j journey) race(limit float64, arrives func(step) bool) (steps []step, arrived bool) {
	practice := 0.0
	for i, s := range j.steps {
		if practice += float64(s.practice); practice > limit {
			return j.steps[:i+1], false
		}
		if arrives(s) {
			return j.steps[:i+1], true
		}
	}
	return j.steps, false
}
