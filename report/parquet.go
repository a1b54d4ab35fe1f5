package report

import (
	"errors"
	"io"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"example.com/pipeline/table"
)

// WriteParquet writes a table with its text untouched, and each field's title, unit and meaning in the Arrow schema.
func WriteParquet(out io.Writer, t *table.Table) error {
	record := t.Record()
	properties := parquet.NewWriterProperties(
		parquet.WithCompression(compress.Codecs.Snappy),
		parquet.WithDictionaryDefault(false),
		parquet.WithDataPageSize(128<<10),
		parquet.WithMaxRowGroupLength(1<<18),
	)
	// The library closes what it can; out is the caller's.
	sink := struct{ io.Writer }{out}
	writer, err := pqarrow.NewFileWriter(record.Schema(), sink, properties, pqarrow.NewArrowWriterProperties(pqarrow.WithStoreSchema()))
	if err != nil {
		return err
	}
	return errors.Join(writer.Write(record), writer.Close())
}
