package findings

import (
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// levelCritical is the z of the one-sided 5% test that findings about levels and phases use.
const levelCritical = 1.6449

// reading is an estimate for a task, with its sampling variance.
type reading struct {
	task            int
	value, variance float64
}

func valueOf(r reading) float64 { return r.value }

// z is the value in standard errors.
func (r reading) z() float64 { return r.value / math.Sqrt(r.variance) }

// widened adds to the sampling error a spread among sound tasks.
func (r reading) widened(spread float64) reading {
	return reading{r.task, r.value, r.variance + spread*spread}
}

func tasksOf(readings []reading) []int {
	return table.Map(readings, func(r reading) int { return r.task })
}

// average returns the mean of some readings, with its variance.
func average(readings []reading) (mean reading) {
	n := float64(len(readings))
	for _, r := range readings {
		mean.value += r.value / n
		mean.variance += r.variance / (n * n)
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
	reach := max(least, slices.Sorted(slices.Values(table.Map(peers, func(r reading) float64 { return math.Abs(r.value - middle) })))[leastPeers-1])
	weightOf := func(r reading) float64 {
		if math.Abs(r.value-middle) > reach {
			return 0
		}
		return 1 / (r.variance + usualVariance(least))
	}
	var weight, sum, variance float64
	for _, r := range peers {
		w := weightOf(r)
		weight, sum, variance = weight+w, sum+w*r.value, variance+w*w*r.variance
	}
	return table.Map(peers, func(r reading) reading {
		w := weightOf(r)
		rest := weight - w
		return reading{r.task, r.value - (sum-w*r.value)/rest, r.variance + (variance-w*w*r.variance)/(rest*rest)}
	})
}

// usualSpread is how far sound tasks differ, as a part of the least effect worth reporting.
const usualSpread = 1.0 / 3

func usualVariance(least float64) float64 { return least * usualSpread * least * usualSpread }

func (r reading) estimate() contrast.Estimate {
	return contrast.Estimate{Value: r.value, Variance: r.variance}
}

func spreadOf(departures []reading) float64 {
	return contrast.Spread(table.Map(departures, reading.estimate))
}
