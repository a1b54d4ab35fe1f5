package findings

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/table"
)

// sides says in which directions a departure counts.
type sides int

const (
	oneSided sides = 1 // upwards
	twoSided sides = 2
)

// screen is the test that a task's departure must pass to be a finding.
type screen struct {
	least, spread            float64
	critical, spreadCritical float64
}

// newScreen asks of each of some departures, tested on one or two sides, that it reach least and that sampling can't
// explain it. It must also be rare given the spread among sound tasks; that test is more lenient, because what
// it lets through does differ.
func (s *survey) newScreen(least, spread float64, departures []reading, sides sides) screen {
	const spreadLeniency = 5
	critical := func(alarms, spread float64) float64 {
		risks := table.Map(departures, func(r reading) float64 {
			return distuv.UnitNormal.CDF(-least / math.Sqrt(r.variance+spread*spread))
		})
		return -distuv.UnitNormal.Quantile(min(0.5, shareOut(alarms/float64(sides), risks)))
	}
	return screen{least, spread, critical(s.Significance, 0), critical(spreadLeniency*s.Significance, spread)}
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

func (c screen) passes(departure reading) bool {
	size := math.Abs(departure.value)
	return size >= c.least && size > c.critical*math.Sqrt(departure.variance) &&
		size > c.spreadCritical*math.Sqrt(departure.variance+c.spread*c.spread)
}

// widened is the same screen for tasks that may spread wider.
func (c screen) widened(spread float64) screen {
	c.spread = max(c.spread, spread)
	return c
}
