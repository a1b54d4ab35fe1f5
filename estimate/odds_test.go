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
