package contrast

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/table"
)

// Sides says in which directions a departure counts.
type Sides int

// The sides of a test.
const (
	OneSided Sides = 1 // upwards
	TwoSided Sides = 2
)

// Screen is the test that one of many departures must pass to be worth reporting.
type Screen struct {
	Least, Spread            float64
	Critical, SpreadCritical float64
}

// NewScreen asks of each of some departures that it reach least and that sampling can't explain it, at a significance for all
// together. It must also be rare given the spread among sound cases; that test is more lenient, because what it lets through
// does differ.
func NewScreen(significance, least, spread float64, departures []Estimate, sides Sides) Screen {
	const spreadLeniency = 5
	critical := func(alarms, spread float64) float64 {
		risks := table.Map(departures, func(e Estimate) float64 {
			return distuv.UnitNormal.CDF(-least / e.Widened(spread).SE())
		})
		return -distuv.UnitNormal.Quantile(min(0.5, shareOut(alarms/float64(sides), risks)))
	}
	return Screen{least, spread, critical(significance, 0), critical(spreadLeniency*significance, spread)}
}

// shareOut gives the chance of a false alarm that each test may have, for so many in all. This is Bonferroni's rule as
// Tarone sharpened it: a task with much data runs hardly any risk of reaching the least effect by chance, and leaves the
// rest of its share to the others.
func shareOut(alarms float64, risks []float64) (share float64) {
	for before := len(risks) + 1; ; {
		left, takers := alarms, 0
		for _, risk := range risks {
			if risk < share {
				left -= risk
			} else {
				takers++
			}
		}
		if takers == 0 || takers >= before {
			return share
		}
		share, before = left/float64(takers), takers
	}
}

// Passes reports whether a departure, in either direction, is worth reporting.
func (c Screen) Passes(departure Estimate) bool {
	size := math.Abs(departure.Value)
	return size >= c.Least && size > c.Critical*departure.SE() && size > c.SpreadCritical*departure.Widened(c.Spread).SE()
}

// Searched is the screen for the best of a series of like comparisons, by Hotelling's tube formula. The series' length is the
// sum of its strides.
func (c Screen) Searched(length float64) Screen {
	tests := 1 + length*c.Critical/math.Sqrt(2*math.Pi)
	c.Critical = math.Sqrt(c.Critical*c.Critical + 2*math.Log(tests))
	return c
}

// Stride is what two neighbours in a series add to its length, given the angle whose cosine is their correlation. Short strides
// count for less than their angle, as in Siegmund's approximation, since a random walk crosses one bound many times over.
func (c Screen) Stride(angle float64) float64 {
	return -angle * math.Expm1(-math.Sqrt(math.Pi/2)*c.Critical*angle)
}
