// Package tabular opens a delimited text or a Parquet file as a table, and streams its columns through DuckDB.
//
// DuckDB guesses nothing here. A pass in Go finds the header and checks every line first, and DuckDB is given either the
// file, if that is plain, or a tidy copy.
package tabular

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"golang.org/x/text/encoding"

	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

// Options are the same for all files.
type Options struct {
	// Encoding is that of text without a byte-order mark; nil is UTF-8.
	Encoding encoding.Encoding
	// Familiar counts the known column names in a row, which tells the header from the titles above it.
	Familiar func(cells []string) int
	Scratch  *source.Scratch
	DB       *duck.DB
}

// Table is a file whose header is known.
type Table struct {
	File   *source.File
	Header []string
	// Delimiter and HeaderLine are 0 for Parquet.
	Delimiter  byte
	HeaderLine int
	// BareQuotes is whether no value holds a separator or line end, so that a quote which its cell does not close is text.
	BareQuotes bool
	// Annotations are by column name.
	Annotations map[string]Annotation
	// Reshaped is nil unless the rows are those that a user's SQL made of the file.
	Reshaped *Original

	options   Options
	firstRows [][]string
	// copy is the path of a Parquet file that is read in the file's place, or "".
	copy  string
	types []string // of Parquet's columns; nil for text
	rows  int      // of Parquet
	// fromNanoseconds has the function that makes a usual timestamp, for each column that is stored in nanoseconds.
	fromNanoseconds map[int]string
	// partitions holds the values of the columns after those that have types.
	partitions []string
}

// BadRow is a row that could not be read.
type BadRow struct {
	Line   int
	Reason string
}

const sampleSize = 20

// Open reads the head of a file.
func Open(ctx context.Context, file *source.File, options Options) (*Table, error) {
	t := &Table{File: file, options: options}
	if file.Format == source.Parquet {
		return t, t.describeParquet(ctx)
	}
	return t, t.findHeader()
}

// Staged is a table that is ready for DuckDB.
type Staged struct {
	// Rows is how many rows DuckDB will give, and Ragged the others: those with too few or too many fields.
	Rows   int
	Ragged []BadRow
	// OpenEnded is whether the last row has no line end, as in a file that is still being written.
	OpenEnded bool
	// Shortened lists the places, among the columns to stream, of those whose long texts may end in a hash of the whole.
	// The rows that wait for their reader are limited in number, but not in bytes.
	Shortened []int
	// Cores is how many may work on the file as it is streamed.
	Cores int

	table   *Table
	path    string
	size    int
	longest int
	cuts    []cut
	sieve   Sieve
	// passed counts the rows that the sieve passed over, and passedBefore those before each that is left.
	passed       int32
	passedBefore []int32
}

// Stage checks the whole file and puts it in the scratch folder, until Close.
func (t *Table) Stage(ctx context.Context) (*Staged, error) { return t.StageSifted(ctx, Sieve{}) }

// StageSifted is Stage with a sieve for the rows of a text.
func (t *Table) StageSifted(ctx context.Context, sieve Sieve) (*Staged, error) {
	if t.types != nil {
		return t.placeParquet()
	}
	staged, err := t.stagePlain(ctx, sieve)
	if errors.Is(err, errUntidy) {
		return t.stageCopy(ctx, sieve)
	}
	return staged, err
}

// Opening gives a text file's first rows, each with the header and the separator, to tell files that begin alike.
func (t *Table) Opening() (rows []string) {
	if t.types != nil || t.File.IsSheet() {
		return nil
	}
	for _, row := range t.firstRows {
		rows = append(rows, strings.Join(slices.Concat(t.Header, row), string(t.Delimiter)))
	}
	return rows
}

// Close frees the scratch space.
func (s *Staged) Close() { os.Remove(s.path) }

// from is the table function that reads the file.
func (s *Staged) from() string { return s.readerOf(s.path) }

// readerOf reads the file, or a part of it. The path is no parameter because DuckDB would then plan each query twice.
func (s *Staged) readerOf(path string) string {
	if s.table.types != nil {
		return "read_parquet(" + duck.Path(path) + ", hive_partitioning = false, binary_as_string = true)"
	}
	columns := table.Map(upTo(len(s.table.Header)), func(i int) string { return fmt.Sprintf("c%d: 'VARCHAR'", i) })
	// DuckDB's own buffer of 32 MB costs more than reading a small file does.
	lineSize := max(s.longest+64, 1<<12)
	bufferSize := max(min(s.size+1, 512<<10), lineSize+min(7*lineSize, 2<<20))
	return fmt.Sprintf("read_csv(%s, %s, delim = %s, parallel = false, max_line_size = %d, buffer_size = %d, columns = {%s})",
		duck.Path(path), noGuessing, duck.Literal(string(s.table.Delimiter)), lineSize, bufferSize, strings.Join(columns, ", "))
}

const noGuessing = `auto_detect = false, header = true, skip = 0, quote = '"', escape = '"', comment = '', ` +
	`compression = 'none', hive_partitioning = false, strict_mode = true`

func (s *Staged) query(columns []int, path string) string {
	const longestWhole = 200 // characters
	selected := table.Map(columns, s.table.expression)
	for _, place := range s.Shortened {
		if types := s.table.types; types == nil || types[columns[place]] == "VARCHAR" {
			selected[place] = fmt.Sprintf("CASE WHEN strlen(%[1]s) > %[2]d AND length(%[1]s) > %[2]d THEN left(%[1]s, %[2]d) || hash(%[1]s) ELSE %[1]s END",
				selected[place], longestWhole)
		}
	}
	return "SELECT " + strings.Join(selected, ", ") + " FROM " + s.readerOf(path)
}

// upTo lists the first so many columns.
func upTo(count int) (columns []int) {
	for column := range count {
		columns = append(columns, column)
	}
	return columns
}

// Stream hands the columns to each, in the file's order and a batch at a time. Text files give string views; Parquet also gives
// int64, float64, bools and timestamps.
func (s *Staged) Stream(ctx context.Context, columns []int, each func(arrow.RecordBatch) error) error {
	if s.Rows == 0 {
		return nil
	}
	rows := 0
	err := s.table.options.DB.StreamParts(ctx, s.parts(columns), s.Cores, func(batch arrow.RecordBatch) error {
		rows += int(batch.NumRows())
		return each(batch)
	})
	if err == nil && rows != s.Rows {
		return s.table.File.Refuse(0, fmt.Sprintf("has %d rows, but %d were read", s.Rows, rows), "If it was still being written, run again.")
	}
	return s.blame(err)
}

// blame turns DuckDB's complaint about the file into a refusal.
func (s *Staged) blame(err error) error {
	if !duck.IsComplaint(err) {
		return err
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	return s.table.File.Damaged(strings.ReplaceAll(message, s.path, s.table.File.Name))
}

// EachRow hands the columns to each as trimmed texts, which are its own only until it returns.
func (s *Staged) EachRow(ctx context.Context, columns []int, each func(cells []string)) error {
	cells, texts := make([]string, len(columns)), make([]func(int) string, len(columns))
	return s.Stream(ctx, columns, func(batch arrow.RecordBatch) error {
		for i := range texts {
			texts[i] = Texts(batch.Column(i))
		}
		for row := range int(batch.NumRows()) {
			for i, text := range texts {
				cells[i] = value.Trim(text(row))
			}
			each(cells)
		}
		return nil
	})
}
