package contrast

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
)

// Critical95 is how many standard errors a 95% interval reaches to either side, and OneSided95 the z of a one-sided 5% test.
const Critical95, OneSided95 = 1.959964, 1.6449

// CriticalT is Student's t for a two-sided test. With under one degree of freedom nothing is beyond chance.
func CriticalT(significance, freedom float64) float64 {
	const nearlyNormal = 1e4
	if !(freedom >= 1) {
		return math.Inf(1)
	}
	return distuv.StudentsT{Sigma: 1, Nu: min(freedom, nearlyNormal)}.Quantile(1 - significance/2)
}

// Estimate is a value with its sampling variance.
type Estimate struct{ Value, Variance float64 }

// Unknown is the estimate of what the data can't show.
func Unknown() Estimate { return Estimate{math.NaN(), math.NaN()} }

// IsKnown reports whether the value and its error are finite.
func (e Estimate) IsKnown() bool {
	return !math.IsNaN(e.Value+e.Variance) && !math.IsInf(e.Value+e.Variance, 0)
}

// SE is the standard error.
func (e Estimate) SE() float64 { return math.Sqrt(e.Variance) }

// Z is by how many standard errors the value lies from 0, on either side.
func (e Estimate) Z() float64 { return math.Abs(e.Value) / e.SE() }

// Margin is half the width of the 95% interval.
func (e Estimate) Margin() float64 { return Critical95 * e.SE() }

// Minus takes off an independent estimate.
func (e Estimate) Minus(other Estimate) Estimate {
	return Estimate{e.Value - other.Value, e.Variance + other.Variance}
}

// Widened adds to the sampling error a spread of the true values.
func (e Estimate) Widened(spread float64) Estimate {
	return Estimate{e.Value, e.Variance + spread*spread}
}

// Times changes the unit.
func (e Estimate) Times(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Variance * factor * factor}
}

// Pooled weighs in an independent estimate of the same thing.
func (e Estimate) Pooled(other Estimate) Estimate {
	share := e.Variance / (e.Variance + other.Variance)
	return Estimate{e.Value + share*(other.Value-e.Value), e.Variance * (1 - share)}
}

// Selected widens the error of an estimate that a search turned up because it passed a screen. The interval then reaches down
// to the least truth under which passing by this much is no surprise. It need never reach further than the screen's critical
// value, which holds for all that was searched at once.
func (e Estimate) Selected(by Screen) Estimate {
	const tail, bisections = 0.025, 20
	z, threshold := e.Z(), max(by.Critical, by.Least/e.SE())
	near, far := Critical95, max(Critical95, min(by.Critical, z))
	for range bisections {
		if reach := (near + far) / 2; distuv.UnitNormal.CDF(-reach) > tail*distuv.UnitNormal.CDF(z-reach-threshold) {
			near = reach
		} else {
			far = reach
		}
	}
	e.Variance *= near * near / (Critical95 * Critical95)
	return e
}

// Regressed takes the luck out of an estimate that may have been picked for being extreme. It gives the posterior where most
// truths vary as usual says, and a few lie far out. A posterior holds however the data guided the choice.
func (e Estimate) Regressed(usual Estimate) Estimate {
	const outlierShare, outlierVariance = 0.02, 4
	far := Estimate{usual.Value, usual.Variance + outlierVariance}
	logDensity := func(prior Estimate) float64 {
		return distuv.Normal{Mu: prior.Value, Sigma: e.Minus(prior).SE()}.LogProb(e.Value)
	}
	isFar := Logistic(Logit(outlierShare) + logDensity(far) - logDensity(usual))
	ifUsual, ifFar := e.Pooled(usual), e.Pooled(far)
	apart := ifFar.Value - ifUsual.Value
	return Estimate{ifUsual.Value + isFar*apart, (1-isFar)*ifUsual.Variance + isFar*ifFar.Variance + isFar*(1-isFar)*apart*apart}
}

// Median is what some estimates have in common, unmoved by a few. Under five are too few to tell, and give an exact 0.
func Median(estimates []Estimate) Estimate {
	if len(estimates) < LeastForMedian {
		return Estimate{}
	}
	sharpness := 0.0
	for _, e := range estimates {
		sharpness += 1 / e.SE()
	}
	values := table.Map(estimates, func(e Estimate) float64 { return e.Value })
	return Estimate{grouping.Median(values), math.Pi / 2 * float64(len(estimates)) / (sharpness * sharpness)}
}

// LeastForMedian is how many estimates it takes to tell what they have in common.
const LeastForMedian = 5

// LeastForSpread is how many departures it takes to tell their spread.
const LeastForSpread = 10

// Spread estimates how far the true values behind some departures vary, unmoved by a few outliers. Of too few it is 0.
func Spread(departures []Estimate) float64 {
	const medianOfSquaredNormal = 0.4549
	if len(departures) < LeastForSpread {
		return 0
	}
	excess := table.Map(departures, func(e Estimate) float64 { return e.Value*e.Value/medianOfSquaredNormal - e.Variance })
	return math.Sqrt(max(0, grouping.Median(excess)))
}
