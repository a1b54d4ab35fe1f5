package table

import (
	"math"
	"testing"
)

func TestAKeyReadsBackTheColumnThatItMade(t *testing.T) {
	type colour string
	count, share := IntegerKey("count", "Count", "How many."), FloatKey(Ratio, "share", "Share", "")
	shade, level := TextKey[colour]("shade", "Shade", ""), LabelKey("level", "Level", "")
	id := ID{Name: "things"}
	things := id.In(Set{id.New(
		count.Means("How many here.").With([]int{3, Missing}), share.With([]float64{0.5, math.NaN()}),
		shade.With([]colour{"red", ""}), level.With([]string{"7", ""}),
	)})
	if row := things.Row(0); count.At(row) != 3 || share.At(row) != 0.5 || shade.At(row) != "red" || level.At(row) != "7" {
		t.Errorf("got %v, %v, %v, %v", count.At(row), share.At(row), shade.At(row), level.At(row))
	}
	if row := things.Row(1); row.Has(count) || count.At(row) != 0 || !math.IsNaN(share.At(row)) || shade.At(row) != "" || level.At(row) != "" {
		t.Errorf("undefined values read %v, %v, %q, %q", count.At(row), share.At(row), shade.At(row), level.At(row))
	}
	if column := things.Of(count); column.Title != "Count" || column.Meaning != "How many here." || things.Of(share).Kind != KindRatio {
		t.Errorf("got the columns %v", things.Columns)
	}
}
