package findings

import (
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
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

// median is 0 for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return grouping.Median(values)
}

// departures gives how far each of at least three peers lies from the mean of the others. Those further than least from
// the median stay out of that mean, so that one faulty task does not make its neighbours look odd.
func departures(peers []reading, least float64) []reading {
	const leastPeers = 3
	if len(peers) < leastPeers {
		return nil
	}
	middle := median(table.Map(peers, valueOf))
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

// leastForSpread is how many departures it takes to tell their spread.
const leastForSpread = 10

// spreadOf estimates how far the true values behind some departures vary, unmoved by a few outliers.
func spreadOf(departures []reading) float64 {
	const medianOfSquaredNormal = 0.4549
	if len(departures) < leastForSpread {
		return 0
	}
	excess := table.Map(departures, func(r reading) float64 { return r.value*r.value/medianOfSquaredNormal - r.variance })
	return math.Sqrt(max(0, median(excess)))
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// proportion is so many events in n cases, where log odds of offset were expected.
type proportion struct{ events, n, offset float64 }

func proportionOf(solves tally.Outcomes, offset float64) proportion {
	return proportion{float64(solves.Solved), float64(solves.Attempts), offset}
}

func (p proportion) excess() float64 { return logit((p.events+0.5)/(p.n+1)) - p.offset }

// deviance is twice the log likelihood ratio of the observed share against the offset plus a shift.
func (p proportion) deviance(shift float64) float64 {
	term := func(observed, expected float64) float64 {
		if observed <= 0 {
			return 0
		}
		return 2 * observed * math.Log(observed/expected)
	}
	return term(p.events, p.n*logistic(p.offset+shift)) + term(p.n-p.events, p.n*logistic(-p.offset-shift))
}

// oddsGap is the log odds ratio of a over b, after their offsets. Its variance is the one that reproduces the likelihood
// ratio test, which holds for the few failures of an easy task where the usual formula does not.
func oddsGap(task int, a, b proportion) reading {
	// The shift that both would share is found by bisection.
	const widestShift, bisections = 30.0, 24
	below, above := -widestShift, widestShift
	for range bisections {
		shift := (below + above) / 2
		if a.n*logistic(a.offset+shift)+b.n*logistic(b.offset+shift) < a.events+b.events {
			below = shift
		} else {
			above = shift
		}
	}
	gap, deviance := a.excess()-b.excess(), a.deviance(below)+b.deviance(below)
	if deviance < 1 { // too near no difference to divide by
		usual := func(p proportion) float64 { return 1/(p.events+0.5) + 1/(p.n-p.events+0.5) }
		return reading{task, gap, usual(a) + usual(b)}
	}
	return reading{task, gap, gap * gap / deviance}
}
