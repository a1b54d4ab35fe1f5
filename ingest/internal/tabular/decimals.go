package tabular

import (
	"context"
	"io"
	"math/big"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// spellWideDecimals copies a Parquet file with its decimals of over 38 digits as text. DuckDB makes wrong numbers of them.
func (t *Table) spellWideDecimals(ctx context.Context, path string, out io.Writer) error {
	opened, err := file.OpenParquetFile(path, false)
	if err != nil {
		return t.File.Damaged(err.Error())
	}
	defer opened.Close()
	reader, err := pqarrow.NewFileReader(opened, pqarrow.ArrowReadProperties{BatchSize: 1 << 16}, memory.DefaultAllocator)
	if err != nil {
		return t.File.Damaged(err.Error())
	}
	batches, err := reader.GetRecordReader(ctx, nil, nil)
	if err != nil {
		return t.File.Damaged(err.Error())
	}
	fields := batches.Schema().Fields()
	for i := range fields {
		if fields[i].Type.ID() == arrow.DECIMAL256 {
			fields[i].Type = arrow.BinaryTypes.String
		}
	}
	schema := arrow.NewSchema(fields, nil)
	// The writer would close a file that is not its own.
	writer, err := pqarrow.NewFileWriter(schema, struct{ io.Writer }{out}, parquet.NewWriterProperties(), pqarrow.DefaultWriterProps())
	for err == nil && batches.Next() {
		columns := slices.Clone(batches.RecordBatch().Columns())
		for i, column := range columns {
			if decimals, isWide := column.(*array.Decimal256); isWide {
				columns[i] = spell(decimals)
			}
		}
		err = writer.Write(array.NewRecordBatch(schema, columns, batches.RecordBatch().NumRows()))
	}
	if err != nil {
		return err
	}
	if err := batches.Err(); err != nil {
		return t.File.Damaged(err.Error())
	}
	return writer.Close()
}

func spell(decimals *array.Decimal256) arrow.Array {
	scale := int64(decimals.DataType().(*arrow.Decimal256Type).Scale)
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(scale), nil)
	texts := array.NewStringBuilder(memory.DefaultAllocator)
	for row, decimal := range decimals.Values() {
		if decimals.IsNull(row) {
			texts.AppendNull()
			continue
		}
		number := new(big.Rat).SetFrac(decimal.BigInt(), unit)
		places, _ := number.FloatPrec()
		texts.Append(number.FloatString(places))
	}
	return texts.NewArray()
}
