// Package curves judges the concepts' learning curves, for the tables and the findings alike.
package curves

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Set is a log's curves.
type Set struct {
	// Concepts are in order, the worst first.
	Concepts []*Concept
	// IsAdaptive is whether abler students get tasks so much harder that they fail about as often as the others.
	IsAdaptive bool
	Fit        *estimate.Learning
}

// Concept is a curve with what it shows.
type Concept struct {
	estimate.LearningCurve
	Verdict schema.LearningVerdict
	Caveat  string
	// Last is the last opportunity that LeastStudents reached, or 0.
	Last int
	// IsOrderFree is whether its tasks come in orders that let learning be told from their difficulty.
	IsOrderFree bool
}

const (
	// LeastStudents must reach an opportunity for its point to count, as in DataShop.
	LeastStudents = 10
	// leastVariety is that of the order, below which those who meet a task late are mostly those whom a tutor held back.
	leastVariety = 0.4
	// tiedShare of a concept's attempts must be with one other concept for the two not to be told apart.
	tiedShare = 0.8
	// An adaptive system hides more than this share of the spread of abilities.
	hiddenSpread = 0.5
)

// Judge gives each curve its verdict. A slope under leastSlope is too slight to count on.
func Judge(learning *estimate.Learning, catalogue history.Catalogue, leastSlope float64) *Set {
	set := &Set{Fit: learning, IsAdaptive: learning.AbilitySD < (1-hiddenSpread)*learning.SameTaskAbilitySD}
	set.Concepts = table.Map(learning.Curves, func(curve estimate.LearningCurve) *Concept {
		c := &Concept{LearningCurve: curve}
		for i, point := range curve.Curve {
			if point.Students >= LeastStudents && !math.IsNaN(curve.Expected[i]) { // a sample may lack the point
				c.Last = i + 1
			}
		}
		// A course that climbs through levels sends its students on by their results, however much their orders vary.
		climbs := spansLevels(curve.Tasks, catalogue) && curve.SameTaskSlope-curve.Slope > leastSlope
		c.IsOrderFree = curve.OrderVariety >= leastVariety && !climbs
		c.Verdict = c.verdict(leastSlope)
		return c
	})
	pooled := Pool(set.Concepts, (*Concept).Plain)
	for _, c := range set.Concepts {
		c.Caveat = c.caveat(set.IsAdaptive, pooled)
		if learning.FittedShare < 1 && (c.Verdict == schema.Unclear || c.Verdict == schema.TooLittleData) {
			c.Caveat = strings.TrimSpace(c.Caveat + " So long a log is fitted on a sample of its students.")
		}
	}
	order := schema.LearningVerdicts()
	slices.SortStableFunc(set.Concepts, func(a, b *Concept) int {
		return cmp.Or(slices.Index(order, a.Verdict)-slices.Index(order, b.Verdict), b.Opportunities-a.Opportunities)
	})
	return set
}

func spansLevels(tasks []int, catalogue history.Catalogue) bool {
	return slices.ContainsFunc(tasks, func(task int) bool { return catalogue.Tasks[task].Level != catalogue.Tasks[tasks[0]].Level })
}

// IsTied reports whether the concept nearly always comes with one other, which shares the blame for its failures.
func (c *Concept) IsTied() bool { return float64(c.WithCompanion) >= tiedShare*float64(c.Attempts) }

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
