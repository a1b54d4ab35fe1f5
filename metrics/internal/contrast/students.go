package contrast

import (
	"cmp"
	"math"
	"slices"
)

// Part is what one student adds to the top and the bottom of a ratio. Where a side spans many tasks, a student's observations
// rise and fall together, so the error comes from how the students' parts scatter.
type Part struct {
	// Clump is shared by students who may share their luck, such as those who began on one day.
	Student, Clump int32
	Top, Bottom    float64
}

// Side is a ratio of sums over students, with how far each student and each clump pulls on it.
type Side struct {
	value             float64
	students, clumped pulls
}

// NewSide reads the ratio as it is.
func NewSide(parts []Part) Side { return newSide(parts, false) }

// NewLogSide reads the log of the ratio, as of odds.
func NewLogSide(parts []Part) Side { return newSide(parts, true) }

func newSide(parts []Part, logged bool) Side {
	var top, bottom float64
	for _, p := range parts {
		top, bottom = top+p.Top, bottom+p.Bottom
	}
	ratio := top / bottom
	value, unit := ratio, bottom
	if logged {
		value, unit = math.Log(ratio), top
	}
	by := func(unitOf func(Part) int32) pulls {
		all := make([]pull, 0, len(parts))
		for _, p := range parts {
			if p.Top != 0 || p.Bottom != 0 {
				all = append(all, pull{unitOf(p), (p.Top - ratio*p.Bottom) / unit, p.Bottom / bottom})
			}
		}
		return newPulls(all)
	}
	return Side{value, by(func(p Part) int32 { return p.Student }), by(func(p Part) int32 { return p.Clump })}
}

// Estimate is the side's own value, where each student's part is already a comparison. What a clump shares cancels within it.
func (s Side) Estimate() Estimate {
	return s.Minus(Side{students: pulls{effective: math.Inf(1)}})
}

// Minus takes off another side, which may have some of the same students. Students are the units of chance. Where both sides
// have enough clumps to tell, and those scatter more, the clumps are.
func (s Side) Minus(other Side) Estimate {
	const leastStudents, leastClumps = 3, 10
	if !(min(s.students.effective, other.students.effective) >= leastStudents) {
		return Unknown()
	}
	gap := Estimate{s.value - other.value, s.students.varianceLess(other.students)}
	if min(s.clumped.effective, other.clumped.effective) >= leastClumps {
		gap.Variance = max(gap.Variance, s.clumped.varianceLess(other.clumped))
	}
	if !gap.IsKnown() || gap.Variance <= 0 {
		return Unknown()
	}
	return gap
}

type pull struct {
	unit         int32
	value, share float64
}

// pulls has one for each unit, in their order.
type pulls struct {
	all []pull
	// effective is the number of equal units that they are worth.
	squares, effective float64
}

func newPulls(all []pull) pulls {
	slices.SortFunc(all, func(a, b pull) int { return cmp.Compare(a.unit, b.unit) })
	p := pulls{all: all[:0]}
	for _, one := range all {
		if last := len(p.all) - 1; last >= 0 && p.all[last].unit == one.unit {
			p.all[last].value += one.value
			p.all[last].share += one.share
		} else {
			p.all = append(p.all, one)
		}
	}
	concentration := 0.0
	for _, one := range p.all {
		p.squares += one.value * one.value
		concentration += one.share * one.share
	}
	if concentration > 0 {
		p.effective = 1 / concentration
	}
	return p
}

// varianceLess is the sandwich variance of a difference. It is widened for few units, so that the normal interval is Welch's.
func (p pulls) varianceLess(other pulls) float64 {
	shared := 0.0
	for _, one := range p.all {
		if i, found := slices.BinarySearchFunc(other.all, one.unit, func(o pull, unit int32) int { return cmp.Compare(o.unit, unit) }); found {
			shared += one.value * other.all[i].value
		}
	}
	own, others := p.squares/(1-1/p.effective), other.squares/(1-1/other.effective)
	freedom := (own + others) * (own + others) / (own*own/(p.effective-1) + others*others/(other.effective-1))
	widening := CriticalT(0.05, freedom) / Critical95
	return (own + others - 2*shared) * widening * widening
}
