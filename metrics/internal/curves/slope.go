package curves

import (
	"fmt"
	"math"
)

// Slope is a rate of learning with its standard error. One that is NaN neither rises nor is flat.
type Slope struct{ Value, SE float64 }

// critical is the z of a verdict, which goes by a slope's 95% interval.
const critical = 1.96

// rises reports whether the slope is above 0 beyond its error.
func (s Slope) rises() bool { return s.Value > critical*s.SE }

// IsFlat reports whether the slope lies z errors under the least that counts, and shows no rise worth the name.
func (s Slope) IsFlat(least, z float64) bool {
	const negligiblePart = 0.4
	return s.Value+z*s.SE < least && (!s.rises() || s.Value < negligiblePart*least)
}

// Plain is the slope of the additive factors model.
func (c *Concept) Plain() Slope { return Slope{c.Slope, c.SlopeSE} }

// SameTask is the slope that allows for the tasks' difficulties.
func (c *Concept) SameTask() Slope { return Slope{c.SameTaskSlope, c.SameTaskSlopeSE} }

// Pool is the mean of some concepts' slopes, each weighted by its precision.
func Pool(concepts []*Concept, of func(*Concept) Slope) Slope {
	var sum, precision float64
	for _, c := range concepts {
		if slope := of(c); !math.IsNaN(slope.Value) {
			sum += slope.Value / (slope.SE * slope.SE)
			precision += 1 / (slope.SE * slope.SE)
		}
	}
	return Slope{Value: sum / precision, SE: 1 / math.Sqrt(precision)}
}

// String gives the 95% interval, like "0.04 ± 0.03 logits".
func (s Slope) String() string {
	value := math.Round(100*s.Value)/100 + 0 // adding 0 clears the sign of a zero
	return fmt.Sprintf("%.2f ± %.2f logits", value, max(0.01, critical*s.SE))
}
