package tabular

import (
	"context"
	"fmt"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/duck"
)

func (t *Table) placeParquet() (*Staged, error) {
	path, err := t.options.Scratch.Place(t.File)
	return &Staged{table: t, path: path, Rows: t.rows}, err
}

func (t *Table) describeParquet(ctx context.Context) error {
	staged, err := t.placeParquet()
	if err != nil {
		return err
	}
	defer staged.Close()
	described, err := t.options.DB.Query(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+staged.from()+")")
	if err != nil {
		return staged.blame(err)
	}
	if described.NumRows() > maxColumns {
		return t.tooWide()
	}
	for i := range int(described.NumRows()) {
		t.Header = append(t.Header, value.Trim(described.Column(0).ValueStr(i)))
		t.types = append(t.types, described.Column(1).ValueStr(i))
	}
	return staged.readFooter(ctx)
}

func (s *Staged) readFooter(ctx context.Context) error {
	footer, err := s.table.options.DB.Query(ctx, fmt.Sprintf("SELECT num_rows, %s, %s FROM parquet_file_metadata(%s)",
		s.footerValue(arrowSchemaKey), s.footerValue(sparkSchemaKey), s.pathLiteral()))
	if err != nil {
		return s.blame(err)
	}
	s.table.rows = int(footer.Column(0).(*array.Int64).Value(0))
	s.table.Annotations = annotations(footer.Column(1).ValueStr(0), footer.Column(2).ValueStr(0))
	return nil
}

func (s *Staged) footerValue(key string) string {
	return fmt.Sprintf("(SELECT coalesce(min(try(decode(value))), '') FROM parquet_kv_metadata(%s) WHERE key = %s)", s.pathLiteral(), duck.Literal(key))
}

// expression selects a column in a type that Texts knows.
func (t *Table) expression(index int) string {
	column := columnAt(index)
	if t.types == nil {
		return column
	}
	if _, isPartition := t.partition(index); isPartition {
		return "''"
	}
	switch t.types[index] {
	case "VARCHAR", "BOOLEAN", "DOUBLE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE",
		"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER":
		return column
	case "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS":
		return column + "::TIMESTAMP"
	}
	return column + "::VARCHAR" // also FLOAT, whose 0.7 as a DOUBLE would miss a pass mark of 0.7
}

// Sample returns the cells of a column in some of the first rows, but for the missing ones. Durations give none, since
// their nanoseconds would pass for Unix times.
func (t *Table) Sample(ctx context.Context, column int) ([]string, error) {
	var cells []string
	keep := func(cell string) {
		if cell = value.Trim(cell); !value.IsMissing(cell) {
			cells = append(cells, strings.Clone(cell))
		}
	}
	if t.types == nil {
		for _, row := range t.firstRows {
			keep(row[column])
		}
		return cells, nil
	}
	if t.Annotations[t.Header[column]].Seconds > 0 {
		return nil, nil
	}
	staged, err := t.placeParquet()
	if err != nil {
		return nil, err
	}
	defer staged.Close()
	query := fmt.Sprintf("SELECT %s FROM %s LIMIT %d", t.expression(column), staged.from(), sampleSize)
	err = t.options.DB.Stream(ctx, query, func(batch arrow.RecordBatch) error {
		text := Texts(t.withPartitions(batch, []int{column}).Column(0))
		for row := range int(batch.NumRows()) {
			keep(text(row))
		}
		return nil
	})
	return cells, staged.blame(err)
}
