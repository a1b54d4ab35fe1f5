package page

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const shades = 4

// fewCases is the least number of attempts that earns a figure a colour.
const fewCases = 10

// idleExcess is how many times idle attempts must lengthen a median for the page to say so.
const idleExcess = 1.5

var (
	successClasses = [shades]string{"low0", "low1", "low2", "low3"}
	timeClasses    = [shades]string{"long0", "long1", "long2", "long3"}
)

// shading colours success more deeply the lower it is, and time the longer it is. One scale serves the whole page, so that
// a colour means the same in every table.
type shading struct{ success, time []float64 }

// newShading starts the times' colours at the first round duration above the log's median.
func newShading(medianTime float64) shading {
	round := []float64{2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 3600, 7200, 18000}
	above, _ := slices.BinarySearch(round, medianTime)
	return shading{success: []float64{0.85, 0.7, 0.55, 0.4}, time: round[min(above, len(round)-shades):][:shades]}
}

// shaded colours a field of success ratios or of times, but greys those that rest on few cases.
func (f field) shaded(s shading, cases table.Typed[int]) field {
	classes, steps, sign := successClasses, s.success, -1.0
	if f.column.Unit == table.UnitSeconds {
		classes, steps, sign = timeClasses, s.time, 1
	}
	return f.with(func(c *cell, row int) {
		if cases.At(row) < fewCases {
			c.class = "few"
			return
		}
		for depth := 0; depth < shades && sign*c.value > sign*steps[depth]; depth++ {
			c.class = classes[depth]
		}
	})
}

// successAndTime shows the two shaded figures of levels or phases.
func (s shading) successAndTime(t *table.Table) (success, time field) {
	attempts := schema.Attempts.In(t)
	return show(t, schema.SuccessRatio, "Success").shaded(s, attempts), show(t, schema.MedianTime, "Median time").shaded(s, attempts)
}

// taskFields shows the tasks' success and time, in a period.
func (s *source) taskFields(p *period) (success, time field) {
	t := s.tasks.table
	success = show(t, p.success, "Success").shaded(s.shading, p.attempts.In(t))
	time = show(t, p.medianTime, "Time").shaded(s.shading, p.solved.In(t))
	if p != allTime {
		return success, time
	}
	return success, time.with(func(c *cell, row int) {
		if s.tasks.idle(row) {
			c.aside = "(" + format(s.tasks.notIdle, row) + ")"
		}
	})
}

// shadeKey is the legend of a shading: the steps of success, and of time if the log has times.
type shadeKey struct {
	Success, Time []string
	FewCases      int
	// Idle is whether any task's time is also shown without idle attempts.
	Idle bool
}

func (s *source) shadeKey() shadeKey {
	key := shadeKey{Success: table.Map(s.shading.success, table.FormatRatio), FewCases: fewCases, Idle: slices.ContainsFunc(s.tasks.listed, s.tasks.idle)}
	if s.summary.Has(schema.MedianTime) {
		key.Time = table.Map(s.shading.time, table.FormatDuration)
	}
	return key
}
