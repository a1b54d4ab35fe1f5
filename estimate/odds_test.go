package estimate

import (
	"math"
	"testing"
)

func TestExpKeepsItsPrecision(t *testing.T) {
	for x := -maxLogit + 1e-9; x < maxLogit; x += 0.00137 {
		want := math.Exp(x)
		if got := exp(x); math.Abs(got/want-1) > 1e-13 {
			t.Fatalf("exp(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestRoughChanceFollowsTheRaschCurve(t *testing.T) {
	for x := -40.0; x < 40; x += 0.0037 {
		if got, want := float64(roughChance(float32(x))), chance(math.Exp(-x)); math.Abs(got-want) > 0.002 || got <= 0 || got >= 1 {
			t.Fatalf("roughChance(%v) = %v, want %v", x, got, want)
		}
	}
}
