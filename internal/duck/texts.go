package duck

import (
	"slices"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
)

// The two forms that Arrow has for text.
var (
	asStrings = conversion{arrow.BinaryTypes.String, copyStrings}
	asViews   = conversion{arrow.BinaryTypes.StringView, copyViews}
)

// duckString is duckdb_string_t: up to 12 bytes lie in place, and of longer texts the last 8 hold a pointer.
type duckString struct {
	length  uint32
	inlined [inlineSize]byte
}

const inlineSize = 12

func (s *duckString) longText() []byte {
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&s.inlined[4])), s.length)
}

func copyStrings(to *column, _ int, from vector) {
	texts, end := unsafe.Slice((*duckString)(from.data), from.size), len(to.values)
	to.offsets = slices.Grow(to.offsets, len(texts))[:len(to.offsets)+len(texts)]
	values, ends := to.values[:cap(to.values)], to.offsets[len(to.offsets)-len(texts):]
	for i := range texts {
		if text := &texts[i]; from.isValid(i) {
			length := int(text.length)
			if end+length+inlineSize > len(values) {
				values = slices.Grow(values[:end], length+inlineSize)
				values = values[:cap(values)]
			}
			if length <= inlineSize { // a copy of fixed size needs no call, and the next text overwrites the surplus
				*(*[inlineSize]byte)(values[end:]) = text.inlined
			} else {
				copy(values[end:], text.longText())
			}
			end += length
		}
		ends[i] = int32(end)
	}
	to.values = values[:end]
}

// copyViews has little to do, since a view is a duckString with an offset in the place of the pointer.
func copyViews(to *column, rows int, from vector) {
	to.values = append(to.values, unsafe.Slice((*byte)(from.data), from.size*arrow.ViewHeaderSizeBytes)...)
	texts, views := unsafe.Slice((*duckString)(from.data), from.size), arrow.GetData[arrow.ViewHeader](to.values)[rows:]
	for i := range texts {
		if !from.isValid(i) {
			views[i] = arrow.ViewHeader{}
		} else if texts[i].length > inlineSize {
			views[i].SetIndexOffset(0, int32(len(to.longTexts)))
			to.longTexts = append(to.longTexts, texts[i].longText()...)
		}
	}
}
