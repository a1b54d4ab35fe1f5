package page

import (
	"slices"
	"strconv"

	"example.com/pipeline/internal/table"
)

const shades = 4

// shading colours success more deeply the lower it is, and time the longer it is. One scale serves the whole page, so that
// a colour means the same in every table.
type shading struct{ success, time []float64 }

// newShading starts the times' colours at the first round duration above the log's median.
func newShading(medianTime float64) shading {
	round := []float64{2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 3600, 7200, 18000}
	above, _ := slices.BinarySearch(round, medianTime)
	return shading{success: []float64{0.85, 0.7, 0.55, 0.4}, time: round[min(above, len(round)-shades):][:shades]}
}

// shaded colours a field of success ratios or of times.
func (f field) shaded(s shading) field {
	hue, steps, beyond := "low", s.success, func(value, step float64) bool { return value < step }
	if f.column.Unit == table.UnitSeconds {
		hue, steps, beyond = "long", s.time, func(value, step float64) bool { return value > step }
	}
	return f.with(func(c *cell, _ int) {
		depth := 0
		for depth < len(steps) && beyond(c.value, steps[depth]) {
			depth++
		}
		if depth > 0 {
			c.class = hue + strconv.Itoa(depth-1)
		}
	})
}

// shadeKey is the legend of a shading: the steps of success, and of time if the log has times.
type shadeKey struct{ Success, Time []string }

func (s *source) shadeKey() shadeKey {
	key := shadeKey{Success: table.Map(s.shading.success, formatRatio)}
	if s.summary.Has("median_time") {
		key.Time = table.Map(s.shading.time, formatDuration)
	}
	return key
}
