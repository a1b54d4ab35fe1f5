package value

import (
	"encoding/binary"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Views is a column of text. The array's own methods go through several pointers for each cell.
type Views struct {
	cells     []arrow.ViewHeader
	longTexts string
}

// ViewsOf reads a column in place. Its long texts must lie in one buffer, as those from DuckDB do.
func ViewsOf(column *array.StringView) *Views {
	buffers := column.Data().Buffers()
	views := &Views{cells: arrow.GetData[arrow.ViewHeader](buffers[1].Bytes())[column.Data().Offset():][:column.Len()]}
	if len(buffers) > 2 {
		views.longTexts = unsafe.String(unsafe.SliceData(buffers[2].Bytes()), buffers[2].Len())
	}
	return views
}

// Text is a row's cell.
func (v *Views) Text(row int) string {
	cell := &v.cells[row]
	if cell.IsInline() {
		return cell.InlineString()
	}
	return v.longTexts[cell.BufferOffset():][:cell.Len()]
}

// Naturals reads a column in which every cell is a Natural, as ids and whole seconds mostly are, and reports false for any other.
func (v *Views) Naturals(numbers []int64) (ok bool) {
	cells := v.cells[:len(numbers)]
	for row := range cells {
		if cell := &cells[row]; cell.Len() >= 1 && cell.Len() <= 8 {
			numbers[row], ok = shortNatural(binary.LittleEndian.Uint64(cell.InlineBytes()[:8]), cell.Len())
		} else {
			numbers[row], ok = Natural(v.Text(row))
		}
		if !ok {
			return false
		}
	}
	return true
}

// shortNatural reads the first bytes of a word all at once, since a loop's end at an uneven length can't be predicted.
func shortNatural(word uint64, length int) (int64, bool) {
	const eachByte = 0x0101010101010101
	digits := (word ^ '0'*eachByte) << ((64 - 8*length) & 63)
	ok := (digits|(digits+6*eachByte))&(0xf0*eachByte) == 0 && (byte(word) != '0' || length == 1)
	pairs := (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	fours := (pairs*100 + pairs>>16) & 0x0000ffff0000ffff
	return int64(uint32(fours*10_000 + fours>>32)), ok
}
