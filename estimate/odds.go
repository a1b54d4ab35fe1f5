package estimate

import (
	"math"
	"slices"

	"example.com/pipeline/internal/logarithm"
)

// maxLogit is the widest argument of exp. Bounded ratings keep every caller inside it.
const maxLogit = 64

// A doubling has 2^expBits entries in expTable. Each is the bits of 2 to that fraction, less what exp adds for its index.
const (
	expBits  = 9
	expStep  = math.Ln2 / (1 << expBits)
	expShift = 52 - expBits
)

var expTable = func() (table [1 << expBits]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp(float64(i)*expStep)) - uint64(i)<<expShift
	}
	return table
}()

// exp is e^x for |x| < maxLogit, to 13 digits: a table entry times a short series. Unlike math.Exp it is inlined,
// which matters once an attempt.
func exp(x float64) float64 {
	const rounder = 3 << 51 // adding it leaves the nearest whole number in the lowest bits
	rounded := x*(1/expStep) + rounder
	steps, r := math.Float64bits(rounded), x-(rounded-rounder)*expStep
	return math.Float64frombits(expTable[steps%(1<<expBits)]+steps<<expShift) * (1 + r + r*r*(0.5+r*(1.0/6)))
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
	return logarithm.Of(1 + float64(min(seconds, math.MaxFloat32)))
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
