package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortDecimalsAreWrittenAsStrconvWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		value := math.Round(random.NormFloat64()*math.Pow10(random.IntN(17))) / math.Pow10(random.IntN(7))
		if got, want := string(appendFloat(nil, value)), strconv.FormatFloat(value, 'f', -1, 64); got != want {
			t.Fatalf("%s is written as %s", want, got)
		}
	}
}
