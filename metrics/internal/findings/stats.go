package findings

import (
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// reading is an estimate for a task, with its sampling variance.
type reading struct {
	task int
	contrast.Estimate
}

func valueOf(r reading) float64 { return r.Value }

func newReading(task int, value, variance float64) reading {
	return reading{task, contrast.Estimate{Value: value, Variance: variance}}
}

func estimateOf(r reading) contrast.Estimate { return r.Estimate }

func tasksOf(readings []reading) []int {
	return table.Map(readings, func(r reading) int { return r.task })
}

// average returns the mean of some readings, with its variance.
func average(readings []reading) (mean contrast.Estimate) {
	n := float64(len(readings))
	for _, r := range readings {
		mean.Value += r.Value / n
		mean.Variance += r.Variance / (n * n)
	}
	return mean
}

// departures gives how far each of at least three peers lies from the mean of the others. Those further than least from
// the median stay out of that mean, so that one faulty task does not make its neighbours look odd.
func departures(peers []reading, least float64) []reading {
	const leastPeers = 3
	if len(peers) < leastPeers {
		return nil
	}
	middle := grouping.MedianOrZero(table.Map(peers, valueOf))
	reach := max(least, slices.Sorted(slices.Values(table.Map(peers, func(r reading) float64 { return math.Abs(r.Value - middle) })))[leastPeers-1])
	weightOf := func(r reading) float64 {
		if math.Abs(r.Value-middle) > reach {
			return 0
		}
		return 1 / (r.Variance + usualVariance(least))
	}
	var weight, sum, variance float64
	for _, r := range peers {
		w := weightOf(r)
		weight, sum, variance = weight+w, sum+w*r.Value, variance+w*w*r.Variance
	}
	return table.Map(peers, func(r reading) reading {
		w := weightOf(r)
		rest := weight - w
		return newReading(r.task, r.Value-(sum-w*r.Value)/rest, r.Variance+(variance-w*w*r.Variance)/(rest*rest))
	})
}

// usualSpread is how far sound tasks differ, as a part of the least effect worth reporting.
const usualSpread = 1.0 / 3

func usualVariance(least float64) float64 { return least * usualSpread * least * usualSpread }

func spreadOf(departures []reading) float64 {
	return contrast.Spread(table.Map(departures, estimateOf))
}

// newScreen gives the test that a task's departure must pass to be a finding.
func (s *survey) newScreen(least, spread float64, departures []reading, sides contrast.Sides) contrast.Screen {
	return contrast.NewScreen(s.Significance, least, spread, table.Map(departures, estimateOf), sides)
}
