package logarithm

import (
	"math"
	"testing"
)

func TestItMatchesTheStandardLibraryOverAllTimes(t *testing.T) {
	values := []float64{math.Nextafter(1, 0), math.Nextafter(1+1.0/256, 0), math.MaxFloat32}
	for x := 0.5; x < 5000; x += 0.5 {
		values = append(values, x)
	}
	for x := float64(math.SmallestNonzeroFloat32); x < math.MaxFloat32; x *= 1.0007 {
		values = append(values, x)
	}
	for _, x := range values {
		if got, want := Of(x), math.Log(x); !(math.Abs(got-want) < 5e-13) {
			t.Fatalf("Of(%v) = %v, want %v", x, got, want)
		}
	}
}
