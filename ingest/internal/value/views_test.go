package value

import (
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"pgregory.net/rapid"
)

func TestAColumnOfNaturalsReadsAsItsCellsDo(t *testing.T) {
	natural, other := rapid.StringMatching(`0|[1-9][0-9]{0,14}`), rapid.StringMatching(`[0-9]{0,4}[0/:. \-+aÿ]?[0-9]{0,4}`)
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOf(natural).Draw(t, "cells")
		cells = slices.Insert(cells, rapid.IntRange(0, len(cells)).Draw(t, "place"), other.Draw(t, "other"))
		column := array.NewStringViewBuilder(memory.DefaultAllocator)
		want, wantOK := make([]int64, len(cells)), true
		for row, cell := range cells {
			number, ok := Natural(cell)
			want[row], wantOK = number, wantOK && ok
			column.Append(cell)
		}
		got := make([]int64, len(cells))
		if ok := ViewsOf(column.NewStringViewArray()).Naturals(got); ok != wantOK || ok && !slices.Equal(got, want) {
			t.Errorf("got %v, %t; want %v, %t", got, ok, want, wantOK)
		}
	})
}
