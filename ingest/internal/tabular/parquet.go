package tabular

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

func (t *Table) placeParquet() (*Staged, error) {
	file := t.File
	if t.copy != "" {
		file = &source.File{Name: file.Name, Path: t.copy}
	}
	path, err := t.options.Scratch.Place(file)
	staged := &Staged{table: t, path: path, Rows: t.rows}
	if t.Reshaped != nil {
		staged.Ragged, staged.OpenEnded = t.Reshaped.ragged, t.Reshaped.openEnded
	}
	return staged, err
}

func (t *Table) describeParquet(ctx context.Context) error {
	t.Header, t.types, t.firstRows, t.fromNanoseconds = nil, []string{}, nil, map[int]string{}
	staged, err := t.placeParquet()
	if err != nil {
		return err
	}
	defer staged.Close()
	hasWideDecimals, err := staged.readFooter(ctx)
	if err != nil {
		return err
	}
	if hasWideDecimals && t.copy == "" {
		stated := t.Annotations
		defer func() { t.Annotations = stated }()
		if t.copy, err = t.options.Scratch.Write(func(out io.Writer) error { return t.spellWideDecimals(ctx, staged.path, out) }); err != nil {
			return err
		}
		return t.describeParquet(ctx)
	}
	described, err := t.options.DB.Query(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+staged.from()+")")
	if err != nil {
		return staged.blame(err)
	}
	if described.NumRows() > maxColumns {
		return t.tooWide()
	}
	for i := range int(described.NumRows()) {
		t.Header = append(t.Header, value.Trim(described.Column(0).ValueStr(i)))
		sqlType := described.Column(1).ValueStr(i)
		switch sqlType {
		case "TIMESTAMP_NS":
			sqlType, t.fromNanoseconds[i] = "TIMESTAMP", "make_timestamp"
		case "TIMESTAMPTZ_NS":
			sqlType, t.fromNanoseconds[i] = "TIMESTAMP WITH TIME ZONE", "make_timestamptz"
		}
		t.types = append(t.types, sqlType)
	}
	return nil
}

func (s *Staged) readFooter(ctx context.Context) (hasWideDecimals bool, err error) {
	var arrowSchema, sparkSchema string
	query := fmt.Sprintf("SELECT num_rows, %s, %s, EXISTS (FROM parquet_schema(%s) WHERE precision > 38) FROM parquet_file_metadata(%[3]s)",
		s.footerValue(arrowSchemaKey), s.footerValue(sparkSchemaKey), duck.Path(s.path))
	err = s.table.options.DB.QueryRowContext(ctx, query).Scan(&s.table.rows, &arrowSchema, &sparkSchema, &hasWideDecimals)
	s.table.Annotations = annotations(arrowSchema, sparkSchema)
	return hasWideDecimals, s.blame(err)
}

func (s *Staged) footerValue(key string) string {
	return fmt.Sprintf("(SELECT coalesce(min(try(decode(value))), '') FROM parquet_kv_metadata(%s) WHERE key = %s)", duck.Path(s.path), duck.Literal(key))
}

// expression selects a column in a type that Texts knows.
func (t *Table) expression(index int) string {
	column := t.cell(index)
	if index >= len(t.types) { // text, or a folder's
		return column
	}
	switch t.types[index] {
	case "VARCHAR", "BOOLEAN", "DOUBLE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE",
		"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER":
		return column
	case "TIMESTAMP_S", "TIMESTAMP_MS":
		return column + "::TIMESTAMP"
	}
	return column + "::VARCHAR" // also FLOAT, whose 0.7 as a DOUBLE would miss a pass mark of 0.7
}

// Sample returns the cells of a column in some of the first rows, but for the missing ones. Durations give none, since
// their nanoseconds would pass for Unix times. Nor does a damaged file, whose error comes when it is read.
func (t *Table) Sample(ctx context.Context, column int) []string {
	if cell, isPartition := t.partition(column); isPartition {
		return []string{cell}
	}
	if t.Annotations[t.Header[column]].Seconds > 0 {
		return nil
	}
	if t.types != nil && t.firstRows == nil {
		t.firstRows = t.sampleParquet(ctx)
	}
	var cells []string
	for _, row := range t.firstRows {
		if cell := value.Trim(row[column]); !value.IsMissing(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (t *Table) sampleParquet(ctx context.Context) [][]string {
	staged, err := t.placeParquet()
	if err != nil {
		return nil
	}
	defer staged.Close()
	rows, query := [][]string{}, fmt.Sprintf("%s LIMIT %d", staged.query(upTo(len(t.types)), staged.path), sampleSize)
	err = t.options.DB.StreamViews(ctx, query, func(batch arrow.RecordBatch) error {
		texts := table.Map(batch.Columns(), Texts)
		for row := range int(batch.NumRows()) {
			rows = append(rows, table.Map(texts, func(text func(int) string) string { return strings.Clone(text(row)) }))
		}
		return nil
	})
	if err != nil {
		return [][]string{}
	}
	return rows
}
