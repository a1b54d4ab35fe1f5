package rowset

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASetGivesTheRowsThatAPlainLoopWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 200).Draw(t, "rows")
		flags := rapid.SliceOfN(rapid.Uint8(), n, n).Draw(t, "flags")
		values := rapid.SliceOfN(rapid.SampledFrom([]float32{-1, 0, 1, 2, 3, float32(math.NaN())}), n, n).Draw(t, "values")
		from, to := rapid.IntRange(0, 300).Draw(t, "from"), rapid.IntRange(0, 300).Draw(t, "to")

		set, added := Full(n).And(Flagged(flags)).And(Between(values, 0, 2)), New(n)
		var all, within []int
		for row := range n {
			counts := flags[row]%2 == 1 && (values[row] == 1 || values[row] == 2)
			if added.AddIf(row, OneIf(counts)); set.Has(row) != counts {
				t.Fatalf("row %d is marked: %t", row, !counts)
			}
			if counts {
				all = append(all, row)
			}
			if counts && from <= row && row < to {
				within = append(within, row)
			}
		}
		if got := slices.Collect(set.Within(from, to)); !slices.Equal(got, within) {
			t.Errorf("within the range are %v, want %v", got, within)
		}
		if got := slices.Collect(Full(n).All()); len(got) != n {
			t.Errorf("all of %d rows are %v", n, got)
		}
		if got := slices.Collect(added.All()); !slices.Equal(got, all) || set.Has(n+64) {
			t.Errorf("added %v, want %v", got, all)
		}
	})
}
