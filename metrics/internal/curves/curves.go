// Package curves judges the concepts' learning curves, for the tables and the findings alike.
package curves

import (
	"cmp"
	"math"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

// Set is a log's curves.
type Set struct {
	// Concepts are in order, the worst first.
	Concepts []*Concept
}

// Concept is a curve with what it shows.
type Concept struct {
	estimate.LearningCurve
	Verdict schema.LearningVerdict
	Caveat  string
	// Last is the last opportunity that enough students reached, or 0.
	Last int
}

// Judge gives each curve its verdict.
func Judge(fitted []estimate.LearningCurve, _ history.Catalogue) *Set {
	set := &Set{}
	for _, curve := range fitted {
		c := &Concept{LearningCurve: curve}
		for i, point := range curve.Curve {
			if point.Students >= 10 {
				c.Last = i + 1
			}
		}
		switch {
		case c.Last < 3 || math.IsNaN(c.Slope):
			c.Verdict = schema.TooLittleData
		case c.Start() >= 0.9:
			c.Verdict = schema.AlreadyKnown
		case c.Slope > 2*c.SlopeSE && c.End() < 0.6:
			c.Verdict = schema.StillHard
		case c.Slope > 2*c.SlopeSE || c.SameTaskSlope > 2*c.SameTaskSlopeSE:
			c.Verdict = schema.Learnt
		case c.SameTaskSlope+2*c.SameTaskSlopeSE < 0.05:
			c.Verdict = schema.NotLearnt
		case c.Slope+2*c.SlopeSE < 0.05:
			c.Verdict, c.Caveat = schema.FlatOrHarder, "Students meet its tasks in much the same order, so harder tasks may hide their learning."
		default:
			c.Verdict = schema.Unclear
		}
		set.Concepts = append(set.Concepts, c)
	}
	order := schema.LearningVerdicts()
	slices.SortStableFunc(set.Concepts, func(a, b *Concept) int {
		return cmp.Or(slices.Index(order, a.Verdict)-slices.Index(order, b.Verdict), b.Opportunities-a.Opportunities)
	})
	return set
}

// Start is the model's success at the first opportunity.
func (c *Concept) Start() float64 { return c.expectedAt(1) }

// End is the model's success at the last opportunity that enough students reached.
func (c *Concept) End() float64 { return c.expectedAt(c.Last) }

func (c *Concept) expectedAt(opportunity int) float64 {
	if opportunity < 1 || opportunity > len(c.Expected) {
		return math.NaN()
	}
	return c.Expected[opportunity-1]
}
