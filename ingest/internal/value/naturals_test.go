package value

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAColumnOfNaturalsReadsAsItsCellsDo(t *testing.T) {
	natural, other := rapid.StringMatching(`0|[1-9][0-9]{0,10}`), rapid.StringMatching(`[0-9]{0,4}[0/:. \-+aÿ]?[0-9]{0,4}`)
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOf(natural).Draw(t, "cells")
		cells = slices.Insert(cells, rapid.IntRange(0, len(cells)).Draw(t, "place"), other.Draw(t, "other"))
		var text []byte
		offsets, want, wantOK := []int32{5}, make([]int64, len(cells)), true
		for row, cell := range cells {
			number, ok := Natural(cell)
			text, want[row], wantOK = append(text, cell...), number, wantOK && ok
			offsets = append(offsets, offsets[0]+int32(len(text)))
		}
		got := make([]int64, len(cells))
		if ok := Naturals(got, text, offsets); ok != wantOK || ok && !slices.Equal(got, want) {
			t.Errorf("got %v, %t; want %v, %t", got, ok, want, wantOK)
		}
	})
}
