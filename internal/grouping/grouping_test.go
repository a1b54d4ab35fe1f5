package grouping

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestGroupsKeepOrderAndSkip(t *testing.T) {
	groups := Rows(4, []int32{2, 0, Skip, 2, 0, 3})
	for group, want := range [][]uint32{{1, 4}, {}, {0, 3}, {5}} {
		if got := groups.Of(group); !slices.Equal(got, want) {
			t.Errorf("group %d is %v, want %v", group, got, want)
		}
	}
}

func TestMedianMatchesSorting(t *testing.T) {
	var medians Medians
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Uint32Max(rapid.Uint32().Draw(t, "most")), 1, 2000).Draw(t, "values")
		cut, before := rapid.IntRange(0, len(values)).Draw(t, "cut"), slices.Clone(values)
		sorted := slices.Sorted(slices.Values(values))
		want := (float64(sorted[(len(sorted)-1)/2]) + float64(sorted[len(sorted)/2])) / 2
		if got := medians.Count(values[:cut], values[cut:]); got != want || !slices.Equal(values, before) {
			t.Fatalf("median %v, want %v, with the values untouched", got, want)
		}
	})
}

func TestMedianTimeIsTheExportedDecimal(t *testing.T) {
	var medians Medians
	for want, times := range map[float64][]float32{
		164.497: {1, 164.497, 900},
		0.15:    {0.1, 0.2},
		2:       {float32(math.Copysign(0, -1)), 2, 3},
		86400.5: {86400, 86401},
	} {
		var values []uint32
		for _, seconds := range times {
			values = append(values, TimeValue(seconds))
		}
		if got := medians.Time(values); got != want {
			t.Errorf("median of %v is %v, want %v", times, got, want)
		}
	}
	if got := medians.Time(nil); !math.IsNaN(got) {
		t.Errorf("median of nothing is %v", got)
	}
}

func TestFiguresGiveWhatSortingThemWould(t *testing.T) {
	figure := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{-1, 0, 1, math.Inf(1), math.Inf(-1), math.NaN()}))
	rapid.Check(t, func(t *rapid.T) {
		figures, few := rapid.SliceOfN(figure, 1, 300).Draw(t, "figures"), rapid.IntRange(0, 20).Draw(t, "few")
		places := make([]int, len(figures))
		for i := range places {
			places[i] = i
		}
		byFigure := func(a, b int) int { return cmp.Compare(figures[a], figures[b]) }
		sorted := slices.SortedStableFunc(slices.Values(places), byFigure)
		if got, want := Median(figures), (figures[sorted[(len(sorted)-1)/2]]+figures[sorted[len(sorted)/2]])/2; cmp.Compare(got, want) != 0 {
			t.Errorf("the median is %v, want %v", got, want)
		}
		if got, want := Foremost(places, few, byFigure), sorted[:min(few, len(sorted))]; !slices.Equal(got, want) {
			t.Errorf("the foremost are %v, want %v", got, want)
		}
	})
}
