package curves

import (
	"math"
	"strings"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

type curve = estimate.LearningCurve

// straight is ten opportunities of 100 students, in a random order, with the same slope at the same task.
func straight(intercept, slope, se float64) curve {
	c := curve{Intercept: intercept, Slope: slope, SlopeSE: se, SameTaskSlope: slope, SameTaskSlopeSE: se, OrderVariety: 1}
	c.Tasks, c.Attempts = []int{0}, 1000
	for earlier := range 10 {
		success := 1 / (1 + math.Exp(-intercept-slope*float64(earlier)))
		c.Curve, c.Expected = append(c.Curve, estimate.CurvePoint{Students: 100, Solved: int32(100 * success)}), append(c.Expected, success)
	}
	return c
}

func changed(c curve, change func(*curve)) curve {
	change(&c)
	return c
}

func TestVerdictsRespectTheErrorAndTheOrder(t *testing.T) {
	flat, rising := straight(0.5, 0, 0.01), straight(0.5, 0.15, 0.01)
	catalogue := history.Catalogue{Tasks: []history.Task{{Level: 0}, {Level: 1}}}
	for name, test := range map[string]struct {
		curve   curve
		verdict schema.LearningVerdict
		caveat  string
	}{
		"rising":          {rising, schema.Learnt, ""},
		"flat":            {flat, schema.NotLearnt, ""},
		"flat but noisy":  {straight(0.5, 0, 0.05), schema.Unclear, ""},
		"steep but noisy": {straight(0.5, 0.15, 0.1), schema.Unclear, ""},
		"high":            {straight(3, 0, 0.01), schema.AlreadyKnown, ""},
		"high, then not":  {straight(3, -0.2, 0.01), schema.NotLearnt, ""},
		"rising but low":  {straight(-2, 0.1, 0.01), schema.StillHard, ""},
		"never solved":    {straight(-7, 0, 0.7), schema.StillHard, ""},
		"sampled":         {changed(straight(0.5, 0.15, 0.01), func(c *curve) { c.Expected[9] = math.NaN() }), schema.Learnt, ""},
		"two points":      {changed(flat, func(c *curve) { c.Curve = c.Curve[:2] }), schema.TooLittleData, "needs 10 students"},
		"one order": {
			changed(flat, func(c *curve) { c.OrderVariety, c.SameTaskSlope = 0, math.NaN() }), schema.FlatOrHarder, "can't be told",
		},
		"climbing levels": {changed(flat, func(c *curve) { c.Tasks, c.Slope = []int{0, 1}, -0.1 }), schema.FlatOrHarder, "can't be told"},
		"rare tasks":      {changed(flat, func(c *curve) { c.SameTaskSlopeSE = 0.1 }), schema.FlatOrHarder, "Too few"},
		"harder later":    {changed(flat, func(c *curve) { c.SameTaskSlope = 0.1 }), schema.Learnt, "Harder tasks come later"},
		"easier later":    {changed(rising, func(c *curve) { c.SameTaskSlope = 0 }), schema.LearntOrEasier, "Easier tasks come later"},
		"tied":            {changed(flat, func(c *curve) { c.Companion, c.WithCompanion = "loops", 900 }), schema.FlatOrHarder, "comes with loops"},
	} {
		c := Judge(&estimate.Learning{Curves: []curve{test.curve}, FittedShare: 1}, catalogue, 0.05).Concepts[0]
		if c.Verdict != test.verdict || !strings.Contains(c.Caveat, test.caveat) || (c.Caveat == "") != (test.caveat == "") {
			t.Errorf("%s: %q, with the caveat %q", name, c.Verdict, c.Caveat)
		}
	}
}
