package duck

import (
	"fmt"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// batch gathers DuckDB's chunks in Arrow's layout.
type batch struct {
	schema  *arrow.Schema
	columns []*column
	rows    int
}

// column is one Arrow array in the making. Its buffers outlive a reset, so that streaming allocates almost nothing.
type column struct {
	copy     copier
	validity []byte
	nulls    int
	offsets  []int32
	values   []byte
	// longTexts holds those that do not fit their views.
	longTexts []byte
}

func newBatch(result *mapping.Result, texts conversion) (*batch, error) {
	b := &batch{}
	var fields []arrow.Field
	for i := range mapping.ColumnCount(result) {
		name := mapping.ColumnName(result, i)
		conversion, known := conversions[mapping.ColumnType(result, i)]
		if !known {
			return nil, fmt.Errorf("column %q has a type with no Arrow form here; cast it to VARCHAR", name)
		}
		if conversion.dataType.ID() == arrow.STRING {
			conversion = texts
		}
		fields = append(fields, arrow.Field{Name: name, Type: conversion.dataType, Nullable: true})
		b.columns = append(b.columns, &column{copy: conversion.copy, offsets: []int32{0}})
	}
	b.schema = arrow.NewSchema(fields, nil)
	return b, nil
}

// blank is a new batch with the same columns.
func (b *batch) blank() *batch {
	blank := &batch{schema: b.schema}
	for _, col := range b.columns {
		blank.columns = append(blank.columns, &column{copy: col.copy, offsets: []int32{0}})
	}
	return blank
}

func (b *batch) append(chunk mapping.DataChunk) error {
	size := int(mapping.DataChunkGetSize(chunk))
	for i, to := range b.columns {
		handle := mapping.DataChunkGetVector(chunk, mapping.IdxT(i))
		from := vector{data: mapping.VectorGetData(handle), size: size}
		to.validity = growBits(to.validity, b.rows+size)
		if mask := mapping.VectorGetValidity(handle); mask != nil {
			from.validity = unsafe.Slice((*byte)(mask), bitutil.BytesForBits(int64(size)))
			bitutil.CopyBitmap(from.validity, 0, size, to.validity, b.rows)
			to.nulls += size - bitutil.CountSetBits(from.validity, 0, size)
		} else {
			bitutil.SetBitsTo(to.validity, int64(b.rows), int64(size), true)
		}
		to.copy(to, b.rows, from)
		if max(len(to.values), len(to.longTexts)) >= 1<<31 {
			return fmt.Errorf("column %q holds over 2 GB", b.schema.Field(i).Name)
		}
	}
	b.rows += size
	return nil
}

func growBits(bits []byte, count int) []byte {
	return append(bits, make([]byte, int(bitutil.BytesForBits(int64(count)))-len(bits))...)
}

func (b *batch) reset() {
	b.rows = 0
	for _, col := range b.columns {
		col.validity, col.nulls = col.validity[:0], 0
		col.offsets, col.values, col.longTexts = col.offsets[:1], col.values[:0], col.longTexts[:0]
	}
}

func (b *batch) record() arrow.RecordBatch {
	arrays := make([]arrow.Array, len(b.columns))
	for i, col := range b.columns {
		dataType := b.schema.Field(i).Type
		buffers := []*memory.Buffer{nil}
		if col.nulls > 0 {
			buffers[0] = memory.NewBufferBytes(col.validity)
		}
		if dataType.ID() == arrow.STRING {
			buffers = append(buffers, memory.NewBufferBytes(arrow.GetBytes(col.offsets)))
		}
		buffers = append(buffers, memory.NewBufferBytes(col.values))
		if dataType.ID() == arrow.STRING_VIEW {
			buffers = append(buffers, memory.NewBufferBytes(col.longTexts))
		}
		arrays[i] = array.MakeFromData(array.NewData(dataType, b.rows, buffers, nil, col.nulls, 0))
	}
	return array.NewRecordBatch(b.schema, arrays, int64(b.rows))
}
