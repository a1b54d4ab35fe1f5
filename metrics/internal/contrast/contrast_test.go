package contrast

import (
	"math"
	"math/rand/v2"
	"testing"
)

// By hand, 10 of 40 against 30 of 40 has G² = 4 × (10 ln ½ + 30 ln 1½) = 20.93.
func TestOddsGapReproducesTheLikelihoodRatio(t *testing.T) {
	gap := OddsGap(Proportion{Events: 10, N: 40}, Proportion{Events: 30, N: 40})
	if deviance := gap.Z() * gap.Z(); gap.Value > 0 || math.Abs(deviance-20.93) > 0.01 {
		t.Errorf("gap %.2f, deviance %.2f", gap.Value, deviance)
	}
}

func TestAGapAllowsForWhoAttempted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(audience, shift float64) (s Sums) {
		for range 50_000 {
			expected, outcome := audience+1.5*random.NormFloat64(), uint8(0)
			if random.Float64() < Logistic(expected+shift) {
				outcome = 1
			}
			s.AddOutcome(outcome, Logistic(expected), 0)
		}
		return s
	}
	after, before := draw(-1, 1), draw(1, 0)
	if gap := (Measure{}).Gap(after, before); after.Mean() > before.Mean() || math.Abs(gap.Value-1) > 3*gap.SE() || gap.SE() > 0.03 {
		t.Errorf("from %.2f to %.2f, the gap is %+v", before.Mean(), after.Mean(), gap)
	}
}

func TestOnlyAStepThatBarelyPassedIsWidened(t *testing.T) {
	for z, want := range map[float64]float64{4.1: 4, 12: Critical95} {
		if got := (Estimate{z, 1}).Selected(Screen{Critical: 4}).Margin(); math.Abs(got-want) > 0.01 {
			t.Errorf("at z %v the margin is %.2f, want %.2f", z, got, want)
		}
	}
}

func TestBadLuckRegressesButAnOutlierDoesNot(t *testing.T) {
	for seen, want := range map[float64]float64{-0.4: -0.2, -2: -1.98} {
		if got := (Estimate{seen, 0.04}).Regressed(Estimate{0, 0.04}).Value; math.Abs(got-want) > 0.01 {
			t.Errorf("%v became %.3f, want %v", seen, got, want)
		}
	}
}
