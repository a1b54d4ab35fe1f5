package duck

import (
	"slices"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// vector is one column of a DuckDB chunk, in C memory.
type vector struct {
	data     unsafe.Pointer
	validity []byte // nil where every value is there
	size     int
}

// copier appends a vector's values to a column that holds so many rows.
type copier func(to *column, rows int, from vector)

type conversion struct {
	dataType arrow.DataType
	copy     copier
}

var (
	integers = arrow.PrimitiveTypes.Int64
	floats   = arrow.PrimitiveTypes.Float64
	zoneless = &arrow.TimestampType{Unit: arrow.Microsecond}
)

// conversions are the types that a query may return. Others must be cast in SQL.
var conversions = map[mapping.Type]conversion{
	mapping.TypeVarchar:     {arrow.BinaryTypes.String, copyStrings},
	mapping.TypeBoolean:     {arrow.FixedWidthTypes.Boolean, copyBools},
	mapping.TypeTinyInt:     {integers, copyNumbers[int8, int64]},
	mapping.TypeSmallInt:    {integers, copyNumbers[int16, int64]},
	mapping.TypeInteger:     {integers, copyNumbers[int32, int64]},
	mapping.TypeBigInt:      {integers, copyNumbers[int64, int64]},
	mapping.TypeUTinyInt:    {integers, copyNumbers[uint8, int64]},
	mapping.TypeUSmallInt:   {integers, copyNumbers[uint16, int64]},
	mapping.TypeUInteger:    {integers, copyNumbers[uint32, int64]},
	mapping.TypeFloat:       {floats, copyNumbers[float32, float64]},
	mapping.TypeDouble:      {floats, copyNumbers[float64, float64]},
	mapping.TypeDate:        {arrow.FixedWidthTypes.Date32, copyNumbers[int32, int32]},
	mapping.TypeTimestamp:   {zoneless, copyNumbers[int64, int64]},
	mapping.TypeTimestampTZ: {arrow.FixedWidthTypes.Timestamp_us, copyNumbers[int64, int64]},
}

func copyNumbers[From, To arrow.NumericType](to *column, _ int, from vector) {
	start, length := len(to.values), from.size*int(unsafe.Sizeof(To(0)))
	to.values = slices.Grow(to.values, length)[:start+length]
	converted := arrow.GetData[To](to.values[start:])
	for i, value := range unsafe.Slice((*From)(from.data), from.size) {
		converted[i] = To(value)
	}
}

func copyBools(to *column, rows int, from vector) {
	to.values = growBits(to.values, rows+from.size)
	for i, value := range unsafe.Slice((*byte)(from.data), from.size) {
		bitutil.SetBitTo(to.values, rows+i, value != 0)
	}
}

// duckString is duckdb_string_t: up to 12 bytes lie in place, and of longer texts the last 8 hold a pointer.
type duckString struct {
	length  uint32
	inlined [12]byte
}

func copyStrings(to *column, _ int, from vector) {
	const inlineSize = len(duckString{}.inlined)
	texts, end := unsafe.Slice((*duckString)(from.data), from.size), len(to.values)
	to.offsets = slices.Grow(to.offsets, len(texts))[:len(to.offsets)+len(texts)]
	values, ends := to.values[:cap(to.values)], to.offsets[len(to.offsets)-len(texts):]
	for i := range texts {
		if text := &texts[i]; from.validity == nil || bitutil.BitIsSet(from.validity, i) {
			length := int(text.length)
			if end+length+inlineSize > len(values) {
				values = slices.Grow(values[:end], length+inlineSize)
				values = values[:cap(values)]
			}
			if length <= inlineSize { // a copy of fixed size needs no call, and the next text overwrites the surplus
				*(*[inlineSize]byte)(values[end:]) = text.inlined
			} else {
				copy(values[end:], unsafe.Slice(*(**byte)(unsafe.Pointer(&text.inlined[4])), length))
			}
			end += length
		}
		ends[i] = int32(end)
	}
	to.values = values[:end]
}
