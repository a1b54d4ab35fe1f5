package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/duckdb/duckdb-go/v2"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

var sqlTypes = map[arrow.Type]string{
	arrow.STRING: "VARCHAR", arrow.BOOL: "BOOLEAN", arrow.UINT8: "UTINYINT", arrow.INT32: "INTEGER", arrow.INT64: "BIGINT",
	arrow.FLOAT32: "FLOAT", arrow.FLOAT64: "DOUBLE", arrow.DATE32: "DATE", arrow.TIMESTAMP: "TIMESTAMPTZ",
}

// Load makes a table of Arrow rows. Timestamps are taken to be in microseconds.
func (db *DB) Load(ctx context.Context, name string, rows arrow.RecordBatch) error {
	var declarations []string
	for _, field := range rows.Schema().Fields() {
		sqlType, known := sqlTypes[field.Type.ID()]
		if !known {
			return fmt.Errorf("loading %s: column %q has the unsupported type %s", name, field.Name, field.Type)
		}
		declarations = append(declarations, Quote(field.Name)+" "+sqlType)
	}
	if err := db.Exec(ctx, "CREATE OR REPLACE TABLE "+Quote(name)+" ("+strings.Join(declarations, ", ")+")"); err != nil {
		return err
	}
	err := db.withHandle(ctx, func(conn mapping.Connection) error {
		var appender mapping.Appender
		defer mapping.AppenderDestroy(&appender)
		if mapping.AppenderCreate(conn, "", name, &appender) == mapping.StateError {
			return appenderError(appender)
		}
		return appendRows(ctx, appender, rows)
	})
	if err != nil { // or later SQL would find a part of the rows
		return errors.Join(err, db.Exec(context.WithoutCancel(ctx), "DROP TABLE "+Quote(name)))
	}
	return nil
}

func appenderError(appender mapping.Appender) error {
	failure := mapping.AppenderErrorData(appender)
	defer mapping.DestroyErrorData(&failure)
	return &duckdb.Error{Type: duckdb.ErrorType(mapping.ErrorDataErrorType(failure)), Msg: mapping.ErrorDataMessage(failure)}
}

func appendRows(ctx context.Context, appender mapping.Appender, rows arrow.RecordBatch) error {
	types := make([]mapping.LogicalType, rows.NumCols())
	for i := range types {
		types[i] = mapping.AppenderColumnType(appender, mapping.IdxT(i))
		defer mapping.DestroyLogicalType(&types[i])
	}
	chunk := mapping.CreateDataChunk(types)
	defer mapping.DestroyDataChunk(&chunk)
	total, chunkSize := int(rows.NumRows()), int(mapping.VectorSize())
	for start := 0; start < total && ctx.Err() == nil; start += chunkSize {
		size := min(chunkSize, total-start)
		mapping.DataChunkReset(chunk)
		for i, values := range rows.Columns() {
			fill(mapping.DataChunkGetVector(chunk, mapping.IdxT(i)), values, start, size)
		}
		mapping.DataChunkSetSize(chunk, mapping.IdxT(size))
		if mapping.AppendDataChunk(appender, chunk) == mapping.StateError {
			return appenderError(appender)
		}
	}
	if mapping.AppenderFlush(appender) == mapping.StateError {
		return appenderError(appender)
	}
	return ctx.Err()
}

func fill(to mapping.Vector, from arrow.Array, start, size int) {
	first := from.Data().Offset() + start
	if from.NullN() > 0 {
		mapping.VectorEnsureValidityWritable(to)
		validity := unsafe.Slice((*byte)(mapping.VectorGetValidity(to)), bitutil.BytesForBits(int64(size)))
		bitutil.CopyBitmap(from.NullBitmapBytes(), first, size, validity, 0)
	}
	switch values := from.(type) {
	case *array.String:
		for i := range size {
			mapping.VectorAssignStringElement(to, mapping.IdxT(i), values.Value(start+i))
		}
	case *array.Boolean:
		bools := unsafe.Slice((*bool)(mapping.VectorGetData(to)), size)
		for i := range bools {
			bools[i] = values.Value(start + i)
		}
	default:
		width := from.DataType().(arrow.FixedWidthDataType).Bytes()
		copy(unsafe.Slice((*byte)(mapping.VectorGetData(to)), size*width), from.Data().Buffers()[1].Bytes()[first*width:])
	}
}
