package requirements

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
)

// journey is one student's attempts, in order.
type journey struct {
	student int
	steps   []step
	// practice is the sum of the steps' practice.
	practice float64
}

type step struct {
	task int32
	day  arrow.Date32
	// seconds is NaN where unknown. practice is what the step adds to the practice time: capped, and 0 where unknown.
	seconds, practice float32
	// early is whether the step is before the term. It is a part of the journey, but gives no case.
	solved, early bool
}

// journey reuses the memory of the steps.
func (c *course) journey(student int, steps []step) journey {
	rows, times, days := c.Log.Attempts.OfStudent(student), c.attempts.Time, c.attempts.Day
	steps = slices.Grow(steps[:0], len(rows))[:len(rows)]
	// The rows lie far apart. Read in a loop that does nothing else, those that were not prefetched arrive side by side.
	for n, response := range c.records.Of(student) {
		s := &steps[n]
		s.task, s.solved, s.seconds = response.Task(), response.Solved() == 1, float32(math.NaN())
		if times != nil {
			s.seconds = times[rows[n]]
		}
		if days != nil {
			s.day = days[rows[n]]
		}
	}
	practice := 0.0
	for n := range steps {
		s := &steps[n]
		s.early = s.day < c.calendar.FirstDay
		if s.seconds >= 0 {
			s.practice = min(s.seconds, float32(c.TimeCap))
		} else {
			s.seconds, s.practice = float32(math.NaN()), 0
		}
		practice += float64(s.practice)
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
