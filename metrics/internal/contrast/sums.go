// Package contrast is the one adjusted comparison, behind changes and groups alike. Each observation is set against what its
// student and its task lead one to expect, and two sets of observations differ by how far each lies from that.
package contrast

import "math"

// Sums holds observations of one kind, outcomes or amounts, beside what was expected of them.
type Sums struct {
	Count, Observed float64
	// Residual sums observed less expected. Scatter sums the residuals' sizes: absolute for outcomes, squared for amounts.
	Residual, Scatter float64
	// Weight is the information: chance × (1 − chance) for an outcome, and 1 for an amount.
	Weight float64
	// Blur is what doubt about the students' abilities takes from the effect of a shift in log odds, as a weight.
	Blur float64
	// Clumps sums the squared weights of the sets of observations that share their luck, such as those of one day.
	Clumps float64
}

// AddOutcome counts a 0 or a 1 that had some chance of being 1. The log odds of that chance have the variance doubt.
func (s *Sums) AddOutcome(outcome uint8, chance, doubt float64) {
	residual, weight := float64(outcome)-chance, chance*(1-chance)
	s.Count++
	s.Observed += float64(outcome)
	s.Residual += residual
	s.Scatter += math.Abs(residual)
	s.Weight += weight
	s.Blur += doubt * weight * weight
}

// AddAmount counts an amount, such as a log time.
func (s *Sums) AddAmount(amount, expected float64) {
	s.Count++
	s.Observed += amount
	s.Residual += amount - expected
	s.Scatter += (amount - expected) * (amount - expected)
	s.Weight++
}

// AddClump adds observations that share their luck.
func (s *Sums) AddClump(clump *Sums) {
	s.add(clump, 1)
	s.Clumps += clump.Weight * clump.Weight
}

// Plus joins other observations to these.
func (s Sums) Plus(other Sums) Sums {
	s.add(&other, 1)
	return s
}

// Minus leaves out some of the observations.
func (s Sums) Minus(part Sums) Sums {
	s.add(&part, -1)
	return s
}

func (s *Sums) add(o *Sums, sign float64) {
	s.Count += sign * o.Count
	s.Observed += sign * o.Observed
	s.Residual += sign * o.Residual
	s.Scatter += sign * o.Scatter
	s.Weight += sign * o.Weight
	s.Blur += sign * o.Blur
	s.Clumps += sign * o.Clumps
}

// Mean is of the observations as they are. It is NaN of none.
func (s Sums) Mean() float64 { return s.Observed / s.Count }

// Above sums 1 − chance over the outcomes of 1. Above over Below estimates, as Mantel and Haenszel would, the factor by which
// the odds exceed the expected ones.
func (s Sums) Above() float64 { return max(0, (s.Scatter+s.Residual)/2) }

// Below sums the chance over the outcomes of 0.
func (s Sums) Below() float64 { return max(0, (s.Scatter-s.Residual)/2) }

func (s Sums) expected() float64 { return (s.Observed - s.Residual) / s.Count }

// sharpness is the part of a shift in log odds that shows against the expected outcomes.
func (s Sums) sharpness() float64 { return s.Weight / (s.Weight + s.Blur) }

// Shifted is the share of 1s if every log odds moved by shift. The more the cases differ, the less it moves.
func (s Sums) Shifted(shift float64) float64 {
	flattening := s.Weight * s.sharpness() / (s.Count * s.expected() * (1 - s.expected()))
	return Logistic(Proportion{Events: s.Observed, N: s.Count}.Excess() + flattening*shift)
}

// Gain is how far such a shift moves the share.
func (s Sums) Gain(shift float64) float64 { return s.Shifted(shift) - s.Shifted(0) }

// Variance is that of the residuals of amounts.
func (s Sums) Variance() float64 { return s.squares() / (s.Count - 1) }

func (s Sums) squares() float64 { return max(0, s.Scatter-s.Residual*s.Residual/s.Count) }

// proportion is the plain trials, all at the mean chance, that would say as much as the outcomes do.
func (s Sums) proportion() Proportion {
	chance := s.expected()
	events, others := s.Above()/(1-chance), s.Below()/chance
	worth := (events + others) * chance * (1 - chance) / s.Weight
	return Proportion{worth * events, worth * (events + others), Logit(chance)}
}

// concentration is 1 if all came in one clump, and 1/n if evenly in n.
func (s Sums) concentration() float64 { return s.Clumps / (s.Weight * s.Weight) }
