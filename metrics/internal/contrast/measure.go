package contrast

// Measure says how to read Sums. The zero value reads independent outcomes, in logits.
type Measure struct {
	// Amounts is whether the observations are amounts, and Noise is then the usual variance of one.
	Amounts bool
	Noise   float64
	// Shared is the variance of the luck that a clump has in common.
	Shared float64
}

// Level is how far some observations lie above what was expected of them.
func (m Measure) Level(s Sums) Estimate {
	if s.Count == 0 {
		return Unknown()
	}
	shared := m.Shared * s.concentration()
	if m.Amounts {
		return Estimate{s.Residual / s.Count, m.UnitVariance(s)/s.Count + shared}
	}
	p := s.proportion()
	return Estimate{p.Excess(), p.variance() + shared}.Times(1 / s.sharpness())
}

// Gap is how far a lies above b, each beyond what was expected of it. No student may count twice in a, or in b.
func (m Measure) Gap(a, b Sums) Estimate {
	if m.Amounts || a.Count == 0 || b.Count == 0 {
		return m.Level(a).Minus(m.Level(b))
	}
	gap := OddsGap(a.proportion(), b.proportion())
	gap.Variance += m.Shared * (a.concentration() + b.concentration())
	return gap.Times(1 / a.Plus(b).sharpness())
}

// Score is about the square of Gap's Z, at a small part of the cost. It is for choosing where to part some observations, given
// their running sums at the start, at that place and at the end.
func (m Measure) Score(start, middle, end *Sums, unitVariance float64) float64 {
	a, b := middle.Weight-start.Weight, end.Weight-middle.Weight
	gap := (middle.Residual-start.Residual)*b - (end.Residual-middle.Residual)*a
	return gap * gap / (unitVariance*a*b*(a+b) + m.Shared*((middle.Clumps-start.Clumps)*b*b+(end.Clumps-middle.Clumps)*a*a))
}

// UnitVariance is that of a residual of weight 1. For amounts it is drawn towards the usual one, so that a few can't
// understate it.
func (m Measure) UnitVariance(s Sums) float64 {
	const usualCount, finest = 20, 1e-6
	if !m.Amounts {
		return 1
	}
	return max(finest, (s.squares()+usualCount*m.Noise)/(s.Count+usualCount))
}

// Effects is a comparison in all that is measured. What the log can't show is Unknown.
type Effects struct {
	// Success and Leaving are in logits, and Time is the log of a ratio.
	Success, Time, Leaving Estimate
	// Gain is what Success adds to the share of first tries solved on the side that is compared with.
	Gain float64
}
