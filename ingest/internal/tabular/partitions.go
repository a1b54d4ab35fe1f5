package tabular

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"example.com/pipeline/internal/duck"
)

// AddPartitions gives a Parquet file the columns that pandas and Spark move into the names of its folders, as in
// task=7/part-0.parquet, and reports whether there were any. A column of the file's own is never replaced.
func (t *Table) AddPartitions() bool {
	for folder := path.Dir(t.File.Name); t.types != nil && t.Reshaped == nil; folder = path.Dir(folder) {
		name, cell, isPartition := strings.Cut(path.Base(folder), "=")
		if !isPartition || slices.Contains(t.Header, name) {
			break
		}
		if unescaped, err := url.PathUnescape(cell); err == nil {
			cell = unescaped
		}
		if cell == "__HIVE_DEFAULT_PARTITION__" { // a null
			cell = ""
		}
		t.Header, t.partitions = append(t.Header, name), append(t.partitions, cell)
	}
	return t.partitions != nil
}

// partition is the value that a column has in every row, if it is a folder's.
func (t *Table) partition(column int) (cell string, isPartition bool) {
	if t.partitions == nil || column < len(t.types) {
		return "", false
	}
	return t.partitions[column-len(t.types)], true
}

// withPartitions fills in the folders' columns here, so that no name becomes SQL.
func (t *Table) withPartitions(batch arrow.RecordBatch, columns []int) arrow.RecordBatch {
	if t.partitions == nil {
		return batch
	}
	arrays := slices.Clone(batch.Columns())
	for i, column := range columns {
		if cell, isPartition := t.partition(column); isPartition {
			builder := array.NewStringBuilder(memory.DefaultAllocator)
			builder.AppendValues(slices.Repeat([]string{cell}, int(batch.NumRows())), nil)
			arrays[i] = builder.NewArray()
		}
	}
	return array.NewRecordBatch(batch.Schema(), arrays, batch.NumRows())
}

// cell is the SQL for a column, which may be a folder's.
func (t *Table) cell(column int) string {
	if cell, isPartition := t.partition(column); isPartition {
		return "nullif(" + duck.Literal(cell) + ", '')"
	}
	return columnAt(column)
}
