package table

import (
	"math"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// Missing marks an undefined value among integers or dates, as NaN does among floats and "" among texts.
const Missing = math.MinInt32

// Text makes a text column.
func Text[V ~string](name, title, meaning string, values []V) Column {
	builder := array.NewStringBuilder(memory.DefaultAllocator)
	builder.Reserve(len(values))
	length := 0
	for _, value := range values {
		length += len(value)
	}
	builder.ReserveData(length)
	for _, value := range values {
		if value == "" {
			builder.AppendNull()
		} else {
			builder.Append(string(value))
		}
	}
	return FromArray(name, title, meaning, builder.NewArray())
}

// Label makes a column of level or phase labels: integers where all are, so that they sort as numbers, and text otherwise.
func Label(name, title, meaning string, values []string) Column {
	numbers := make([]int, len(values))
	for i, value := range values {
		if value == "" {
			numbers[i] = Missing
			continue
		}
		number, err := strconv.Atoi(value)
		if err != nil || strconv.Itoa(number) != value {
			return Text(name, title, meaning, values)
		}
		numbers[i] = number
	}
	return Integer(name, title, meaning, numbers)
}

// Integer makes a column of whole numbers.
func Integer[T ~int | ~int32 | ~int64](name, title, meaning string, values []T) Column {
	wide := Map(values, func(value T) int64 { return int64(value) })
	data := Wrap(arrow.PrimitiveTypes.Int64, wide, func(value int64) bool { return value != Missing })
	return FromArray(name, title, meaning, array.NewInt64Data(data))
}

// Number makes a column of real numbers, sharing values. NaN and infinities are undefined.
func Number(name, title, meaning string, values []float64) Column {
	data := Wrap(arrow.PrimitiveTypes.Float64, values, func(value float64) bool {
		return !math.IsNaN(value) && !math.IsInf(value, 0)
	})
	return FromArray(name, title, meaning, array.NewFloat64Data(data))
}

// Ratio makes a column of shares between 0 and 1.
func Ratio(name, title, meaning string, values []float64) Column {
	column := Number(name, title, meaning, values)
	column.Kind = KindRatio
	return column
}

// The units that renderers know.
const (
	UnitSeconds = "s"
	UnitHours   = "h"
	UnitLogits  = "logits"
)

// Seconds makes a column of durations.
func Seconds(name, title, meaning string, values []float64) Column {
	return Number(name, title, meaning, values).in(UnitSeconds)
}

// Hours makes a column of sums of time.
func Hours(name, title, meaning string, values []float64) Column {
	return Number(name, title, meaning, values).in(UnitHours)
}

// Logits makes a column on the scale of difficulty and ability.
func Logits(name, title, meaning string, values []float64) Column {
	return Number(name, title, meaning, values).in(UnitLogits)
}

// Date makes a column of days.
func Date(name, title, meaning string, values []arrow.Date32) Column {
	data := Wrap(arrow.FixedWidthTypes.Date32, values, func(day arrow.Date32) bool { return day != Missing })
	return FromArray(name, title, meaning, array.NewDate32Data(data))
}

// Bool makes a column of yes and no.
func Bool(name, title, meaning string, values []bool) Column {
	builder := array.NewBooleanBuilder(memory.DefaultAllocator)
	builder.AppendValues(values, nil)
	return FromArray(name, title, meaning, builder.NewArray())
}

// FromArray makes a column of an Arrow array of strings, int64, float64, bools, dates or microsecond timestamps.
func FromArray(name, title, meaning string, values arrow.Array) Column {
	kinds := map[arrow.Type]Kind{
		arrow.STRING: KindText, arrow.INT64: KindInteger, arrow.FLOAT64: KindNumber,
		arrow.BOOL: KindBool, arrow.DATE32: KindDate, arrow.TIMESTAMP: KindTime,
	}
	kind, known := kinds[values.DataType().ID()]
	if !known {
		panic("table: column " + name + " has the unsupported type " + values.DataType().String())
	}
	return Column{Name: name, Title: title, Meaning: meaning, Kind: kind, Values: values}
}

// Wrap makes Arrow data of a slice without copying it. Values that defined turns down are null; a nil defined takes all.
func Wrap[T arrow.FixedWidthType](dataType arrow.DataType, values []T, defined func(T) bool) *array.Data {
	var validity *memory.Buffer
	nulls := 0
	for i := 0; defined != nil && i < len(values); i++ {
		if defined(values[i]) {
			continue
		}
		if validity == nil { // most columns never need one
			validity = memory.NewBufferBytes(make([]byte, bitutil.BytesForBits(int64(len(values)))))
			bitutil.SetBitsTo(validity.Bytes(), 0, int64(len(values)), true)
		}
		bitutil.ClearBit(validity.Bytes(), i)
		nulls++
	}
	buffers := []*memory.Buffer{validity, memory.NewBufferBytes(arrow.GetBytes(values))}
	return array.NewData(dataType, len(values), buffers, nil, nulls, 0)
}

// Map takes one value from each row, to make a column of.
func Map[Row, Value any](rows []Row, value func(Row) Value) []Value {
	values := make([]Value, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

// Filter returns a copy of the rows that keep accepts.
func Filter[Row any](rows []Row, keep func(Row) bool) (kept []Row) {
	for _, row := range rows {
		if keep(row) {
			kept = append(kept, row)
		}
	}
	return kept
}
