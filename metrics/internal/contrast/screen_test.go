package contrast

import (
	"math"
	"testing"
)

func TestSafeTestsLeaveTheirShareToTheOthers(t *testing.T) {
	for _, c := range []struct {
		risks []float64
		want  float64
	}{
		{[]float64{0.3, 0.3, 0.3, 0.3}, 0.01},
		{[]float64{0, 0, 0.3, 0.3}, 0.02},
		{[]float64{0, 0.004, 0.011, 0.3}, 0.025},
		{nil, 0},
	} {
		if got := shareOut(0.04, c.risks); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("risks %v: got %v, want %v", c.risks, got, c.want)
		}
	}
}
