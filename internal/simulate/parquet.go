package simulate

import (
	"os"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// parquetFormat writes a row group a day, so that an open file holds nothing back.
type parquetFormat struct {
	groups  []string
	rows    *array.RecordBuilder
	writers []*pqarrow.FileWriter
}

func newParquet(o Options) *parquetFormat {
	integer := func(name string) arrow.Field { return arrow.Field{Name: name, Type: arrow.PrimitiveTypes.Int32} }
	fields := []arrow.Field{
		integer("id"), integer("student"), integer("problem"),
		{Name: "start", Type: arrow.FixedWidthTypes.Timestamp_us}, {Name: "solved", Type: arrow.FixedWidthTypes.Boolean},
		integer("time"),
	}
	if o.Groups > 0 {
		fields = append(fields, arrow.Field{Name: "group", Type: arrow.BinaryTypes.String})
	}
	if o.Efforts {
		fields = append(fields, integer("edits"), integer("executions"))
	}
	return &parquetFormat{groups: groupNames(o.Groups), rows: array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(fields, nil))}
}

func (f *parquetFormat) open(file *os.File) error {
	properties := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy), parquet.WithDictionaryDefault(false))
	writer, err := pqarrow.NewFileWriter(f.rows.Schema(), file, properties, pqarrow.DefaultWriterProps())
	f.writers = append(f.writers, writer)
	return err
}

func (f *parquetFormat) write(b *batch) error {
	if len(b.attempts) == 0 {
		return nil
	}
	f.rows.Reserve(len(b.attempts))
	for column, field := range f.rows.Schema().Fields() {
		f.fill(f.rows.Field(column), field.Name, b)
	}
	record := f.rows.NewRecordBatch()
	for _, writer := range f.writers {
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	return nil
}

var integerColumns = map[string]func(id int, a *attempt) int32{
	"id":         func(id int, _ *attempt) int32 { return int32(id) },
	"student":    func(_ int, a *attempt) int32 { return a.student + 1 },
	"problem":    func(_ int, a *attempt) int32 { return a.task + 1 },
	"time":       func(_ int, a *attempt) int32 { return a.seconds },
	"edits":      func(_ int, a *attempt) int32 { return a.edits },
	"executions": func(_ int, a *attempt) int32 { return a.executions },
}

func (f *parquetFormat) fill(column array.Builder, name string, b *batch) {
	integer := integerColumns[name]
	for i := range b.attempts {
		switch a := &b.attempts[i]; column := column.(type) {
		case *array.Int32Builder:
			column.UnsafeAppend(integer(b.before+i+1, a))
		case *array.TimestampBuilder:
			column.UnsafeAppend(b.start(*a))
		case *array.BooleanBuilder:
			column.UnsafeAppend(a.solved)
		case *array.StringBuilder:
			column.Append(f.groups[a.group])
		}
	}
}

func (f *parquetFormat) closeOldest() error {
	writer := f.writers[0]
	f.writers = f.writers[1:]
	return writer.Close()
}
