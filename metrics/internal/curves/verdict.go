package curves

import (
	"fmt"
	"math"
	"strings"

	"example.com/pipeline/table/schema"
)

const (
	// A curve needs leastPoints for any verdict, and leastFlatPoints to show that nobody learns.
	leastPoints, leastFlatPoints = 3, 5
	// A concept is known if it stays at highSuccess, and either starts at knownSuccess or shows no clear rise.
	knownSuccess, highSuccess = 0.9, 0.85
	// hardSuccess is DataShop's bound of a curve that is still high. Under veryHardSuccess the slope hardly matters.
	hardSuccess, veryHardSuccess = 0.6, 0.3
)

// IsKnown reports whether students have too little left to learn for a flat curve to matter.
func (c *Concept) IsKnown() bool {
	staysHigh := c.Start() >= highSuccess && c.expectedAt(max(1, c.Last)) >= highSuccess
	return staysHigh && (c.Start() >= knownSuccess || !c.Plain().rises())
}

// rises reports whether the curve itself goes up. The concepts that come with this one may pull it down despite its slope.
func (c *Concept) rises() bool { return c.Plain().rises() && c.End() > c.Start() }

func (c *Concept) verdict(leastSlope float64) schema.LearningVerdict {
	plain, sameTask := c.Plain(), c.SameTask()
	switch {
	case c.Last < leastPoints || math.IsNaN(plain.Value):
		return schema.TooLittleData
	case c.IsKnown():
		return schema.AlreadyKnown
	case c.Last >= leastFlatPoints && plain.IsFlat(leastSlope, critical) && (!sameTask.rises() || sameTask.IsFlat(leastSlope, critical)):
		if c.IsOrderFree && !c.IsTied() && sameTask.IsFlat(leastSlope, critical) {
			return schema.NotLearnt
		}
		return schema.FlatOrHarder
	case !c.rises() && !sameTask.rises():
		if last := c.Curve[c.Last-1]; max(c.End(), float64(last.Solved)/float64(last.Students)) < veryHardSuccess {
			return schema.StillHard
		}
		return schema.Unclear
	case !sameTask.rises() && sameTask.Value+critical*sameTask.SE < plain.Value:
		return schema.LearntOrEasier
	case c.rises() && c.End() < hardSuccess:
		return schema.StillHard
	}
	return schema.Learnt
}

// caveat is empty where the verdict needs none. pooled is the slope of all the concepts together.
func (c *Concept) caveat(isAdaptive bool, pooled Slope) string {
	var sentences []string
	switch {
	case c.Verdict == schema.TooLittleData:
		return fmt.Sprintf("A verdict needs %d students with %d opportunities.", LeastStudents, leastPoints)
	case c.Verdict == schema.LearntOrEasier:
		sentences = append(sentences, "Easier tasks come later: at the same task, more practice shows no clear gain.")
	case c.Verdict == schema.Learnt && !c.rises():
		sentences = append(sentences, "Harder tasks come later and flatten the curve: at the same task, more practice does help.")
	case c.Verdict == schema.AlreadyKnown:
	case !c.IsOrderFree && !c.SameTask().rises() && c.rises():
		sentences = append(sentences, "The course sets the order of its tasks, so easier ones may make part of the rise.")
	case !c.IsOrderFree && !c.SameTask().rises():
		sentences = append(sentences, "The course sets the order of its tasks, so learning can't be told from their difficulty.")
	case c.Verdict == schema.FlatOrHarder && !c.IsTied():
		sentences = append(sentences, "Too few students met the same tasks to rule out that later ones are harder.")
	case isAdaptive:
		sentences = append(sentences, "Those who do better get harder tasks, which flattens the curve.")
	case c.Verdict == schema.Unclear && pooled.SE < c.SlopeSE:
		sentences = append(sentences, "Its own error is too wide. Over all the concepts, an opportunity adds "+pooled.String()+".")
	}
	if c.IsTied() {
		sentences = append(sentences, "It nearly always comes with "+c.Companion+", so its slope is only what it adds to that one's.")
	}
	return strings.Join(sentences, " ")
}
