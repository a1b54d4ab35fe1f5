package estimate

import (
	"math"
	"slices"

	"example.com/pipeline/internal/logcache"
)

// maxLogit is the widest argument of exp. Bounded ratings keep every caller inside it.
const maxLogit = 64

const expSteps = 32 // table entries to a logit

var expTable = func() (table [2 * maxLogit * expSteps]float64) {
	for i := range table {
		table[i] = math.Exp((float64(i)+0.5)/expSteps - maxLogit)
	}
	return table
}()

// exp is e^x for |x| < maxLogit, to 13 digits: a table entry times a short series. Unlike math.Exp it is inlined,
// which matters once an attempt.
func exp(x float64) float64 {
	i := int(x*expSteps + maxLogit*expSteps)
	r := x - (float64(i)*(1.0/expSteps) + (0.5/expSteps - maxLogit))
	rr := r * r
	return expTable[i] * (1 + r + rr*(1.0/2+r*(1.0/6)+rr*(1.0/24+r*(1.0/120))))
}

// chance is the probability of success against the given odds of failure: chance(exp(b − θ)) is the Rasch curve.
func chance(against float64) float64 { return 1 / (1 + against) }

// clamp limits x to ±bound. The branches are nearly never taken, so they cost less than min and max.
func clamp(x, bound float64) float64 {
	if x > bound {
		return bound
	}
	if x < -bound {
		return -bound
	}
	return x
}

func filled[T any](n int, value T) []T { return slices.Repeat([]T{value}, n) }

// logOfTime is finite for every known time, from 0 up to a float32's infinity.
func logOfTime(seconds float32) float64 {
	return logcache.Log(1 + float64(min(seconds, math.MaxFloat32)))
}

const roughSteps = 64 // table entries to a logit

var roughChances = func() (table [2 * maxForecastLogit * roughSteps]float32) {
	for i := range table {
		table[i] = float32(chance(math.Exp(maxForecastLogit - (float64(i)+0.5)/roughSteps)))
	}
	return table
}()

// roughChance is the Rasch curve to within 0.002, from a table. A filter waits for it at each step, and needs no more.
func roughChance(logOdds float32) float32 {
	return roughChances[min(max(int(logOdds*roughSteps+maxForecastLogit*roughSteps), 0), len(roughChances)-1)]
}
