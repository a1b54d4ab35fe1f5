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

func (v *vector) isValid(row int) bool { return v.validity == nil || bitutil.BitIsSet(v.validity, row) }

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
	mapping.TypeVarchar:     asStrings,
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
