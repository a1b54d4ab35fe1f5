package contrast

import "math"

// Logit is the log odds of a chance.
func Logit(chance float64) float64 { return math.Log(chance / (1 - chance)) }

// Logistic is the chance at some log odds.
func Logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Proportion is so many events in N cases, where log odds of Offset were expected.
type Proportion struct{ Events, N, Offset float64 }

// Excess is the log odds beyond the offset. Half a case on either side keeps it finite.
func (p Proportion) Excess() float64 { return Logit((p.Events+0.5)/(p.N+1)) - p.Offset }

func (p Proportion) variance() float64 { return 1/(p.Events+0.5) + 1/(p.N-p.Events+0.5) }

// Deviance is twice the log likelihood ratio of the observed share against some odds.
func (p Proportion) Deviance(odds float64) float64 {
	term := func(observed, expected float64) float64 {
		if observed <= 0 {
			return 0
		}
		return 2 * observed * math.Log(observed/expected)
	}
	return term(p.Events, p.N*odds/(1+odds)) + term(p.N-p.Events, p.N/(1+odds))
}

// OddsGap is the log odds ratio of a over b, after their offsets. Its variance is the one that reproduces the likelihood
// ratio test, which holds for the few failures of an easy task where the usual formula does not.
func OddsGap(a, b Proportion) Estimate {
	// Where the half cases make most of a gap, the test says nothing of its error.
	const leastOfUsual = 1.0 / 8
	// With no gap, b's odds are the root of a quadratic: those at which both together expect their events.
	events, ratio := a.Events+b.Events, math.Exp(a.Offset-b.Offset)
	square, linear := ratio*(a.N+b.N-events), ratio*(a.N-events)+b.N-events
	odds := (math.Sqrt(linear*linear+4*square*events) - linear) / (2 * square)

	gap, usual, deviance := a.Excess()-b.Excess(), a.variance()+b.variance(), a.Deviance(odds*ratio)+b.Deviance(odds)
	if !(deviance >= 1) || math.IsInf(deviance, 0) { // too near no difference to divide by, or all outcomes are alike
		return Estimate{gap, usual}
	}
	return Estimate{gap, max(gap*gap/deviance, leastOfUsual*usual)}
}
