package duck

import (
	"context"
	"fmt"
	"strings"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	c "github.com/duckdb/duckdb-go-bindings"
)

var sqlTypes = map[arrow.Type]string{
	arrow.STRING: "VARCHAR", arrow.BOOL: "BOOLEAN", arrow.UINT8: "UTINYINT", arrow.INT32: "INTEGER", arrow.INT64: "BIGINT",
	arrow.FLOAT32: "FLOAT", arrow.FLOAT64: "DOUBLE", arrow.DATE32: "DATE", arrow.TIMESTAMP: "TIMESTAMPTZ",
}

// Load makes a table of Arrow rows. Timestamps are taken to be in microseconds.
func (conn *Conn) Load(ctx context.Context, name string, rows arrow.RecordBatch) error {
	var declarations []string
	for _, field := range rows.Schema().Fields() {
		sqlType, known := sqlTypes[field.Type.ID()]
		if !known {
			return fmt.Errorf("loading %s: column %q has the unsupported type %s", name, field.Name, field.Type)
		}
		declarations = append(declarations, Quote(field.Name)+" "+sqlType)
	}
	if err := conn.Exec(ctx, "CREATE TABLE "+Quote(name)+" ("+strings.Join(declarations, ", ")+")"); err != nil {
		return err
	}
	var appender c.Appender
	defer c.AppenderDestroy(&appender)
	if c.AppenderCreate(conn.handle, "", name, &appender) == c.StateError {
		return &Error{c.AppenderError(appender)}
	}
	return appendRows(ctx, appender, rows)
}

func appendRows(ctx context.Context, appender c.Appender, rows arrow.RecordBatch) error {
	types := make([]c.LogicalType, rows.NumCols())
	for i := range types {
		types[i] = c.AppenderColumnType(appender, c.IdxT(i))
		defer c.DestroyLogicalType(&types[i])
	}
	chunk := c.CreateDataChunk(types)
	defer c.DestroyDataChunk(&chunk)
	total, chunkSize := int(rows.NumRows()), int(c.VectorSize())
	for start := 0; start < total && ctx.Err() == nil; start += chunkSize {
		size := min(chunkSize, total-start)
		c.DataChunkReset(chunk)
		for i, values := range rows.Columns() {
			fill(c.DataChunkGetVector(chunk, c.IdxT(i)), values, start, size)
		}
		c.DataChunkSetSize(chunk, c.IdxT(size))
		if c.AppendDataChunk(appender, chunk) == c.StateError {
			return &Error{c.AppenderError(appender)}
		}
	}
	if c.AppenderFlush(appender) == c.StateError {
		return &Error{c.AppenderError(appender)}
	}
	return ctx.Err()
}

func fill(to c.Vector, from arrow.Array, start, size int) {
	first := from.Data().Offset() + start
	if from.NullN() > 0 {
		c.VectorEnsureValidityWritable(to)
		validity := unsafe.Slice((*byte)(c.VectorGetValidity(to)), bitutil.BytesForBits(int64(size)))
		bitutil.CopyBitmap(from.NullBitmapBytes(), first, size, validity, 0)
	}
	switch values := from.(type) {
	case *array.String:
		for i := range size {
			c.VectorAssignStringElement(to, c.IdxT(i), values.Value(start+i))
		}
	case *array.Boolean:
		bools := unsafe.Slice((*bool)(c.VectorGetData(to)), size)
		for i := range bools {
			bools[i] = values.Value(start + i)
		}
	default:
		width := from.DataType().(arrow.FixedWidthDataType).Bytes()
		copy(unsafe.Slice((*byte)(c.VectorGetData(to)), size*width), from.Data().Buffers()[1].Bytes()[first*width:])
	}
}
