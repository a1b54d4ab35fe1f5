package findings

import (
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

type sides = contrast.Sides

const (
	oneSided = contrast.OneSided
	twoSided = contrast.TwoSided
)

// screen is the test that a task's departure must pass to be a finding.
type screen struct{ contrast.Screen }

func (s *survey) newScreen(least, spread float64, departures []reading, sides sides) screen {
	return screen{contrast.NewScreen(s.Significance, least, spread, table.Map(departures, reading.estimate), sides)}
}

func (c screen) passes(departure reading) bool { return c.Passes(departure.estimate()) }

// widened is the same screen for tasks that may spread wider.
func (c screen) widened(spread float64) screen {
	c.Spread = max(c.Spread, spread)
	return c
}
