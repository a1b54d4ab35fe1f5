package logcache

import (
	"math"
	"testing"
)

func TestLogIsExactlyThatOfTheStandardLibrary(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(1), math.MaxFloat32}
	for x := -2.0; x < 5000; x += 0.5 {
		values = append(values, x)
	}
	for _, x := range values {
		if got, want := Log(x), math.Log(x); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("Log(%v) = %v, want %v", x, got, want)
		}
	}
}
