package tabular

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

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
		if unescaped, err := url.PathUnescape(cell); err == nil && utf8.ValidString(unescaped) && !strings.Contains(unescaped, "\x00") {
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

// cell is the SQL for a column: a folder's value, or else its position, so that no header becomes SQL.
func (t *Table) cell(column int) string {
	if cell, isPartition := t.partition(column); isPartition {
		return "nullif(" + duck.Literal(cell) + ", '')"
	}
	if function := t.fromNanoseconds[column]; function != "" { // a cast would round a day's last instant into the next day
		return fmt.Sprintf("%s(epoch_ns(#%d) // 1000)", function, column+1)
	}
	return fmt.Sprintf("#%d", column+1)
}
