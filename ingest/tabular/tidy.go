package tabular

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/pipeline/ingest/source"
)

// fit makes a row as wide as the header, where only empty cells at its end are in question. A sheet does not store those,
// whereas a short line of text may have lost any of its fields.
func (t *Table) fit(cells []string) (_ []string, fits bool) {
	width := len(t.Header)
	switch {
	case len(cells) >= width:
		return cells[:width], t.File.IsSheet() || filled(cells[width:]) == 0
	case t.File.IsSheet() || filled(t.Header[len(cells):]) == 0:
		return append(cells, make([]string, width-len(cells))...), true
	}
	return nil, false
}

// rowKind is what a record below the header turns out to be.
type rowKind int

const (
	plainRow  rowKind = iota
	untidyRow         // must be written again for DuckDB
	raggedRow
	notARow // blank, or the header again
)

// walker goes through the records below the header.
type walker struct {
	*scanner
	table  *Table
	header []byte
	kind   rowKind
	cells  []string // of an untidyRow
	row    int      // the record's number, which in a sheet is the row's
}

// walk calls each for the header, as notARow, and for every record after it.
func (t *Table) walk(ctx context.Context, content io.Reader, each func(*walker) error) error {
	w := &walker{scanner: newScanner(content, t.Delimiter, t.bufferSize()), table: t}
	for w.scan() {
		if w.row++; w.row%(1<<14) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if w.line < t.HeaderLine {
			continue
		}
		if w.line == t.HeaderLine {
			w.header = slices.Clone(w.text)
		}
		if err := w.classify(); err != nil {
			return err
		}
		if err := each(w); err != nil {
			return err
		}
	}
	return t.refuseScan(w.err, w.line)
}

func (t *Table) refuseScan(err error, line int) error {
	switch {
	case errors.Is(err, errUnclosedQuote):
		return t.File.Refuse(line, err.Error(), "Close or remove the quote, or export the file again.")
	case errors.Is(err, errLongLine):
		return t.File.Refuse(line, err.Error(), source.ExportAgain)
	}
	return err
}

func (w *walker) classify() error {
	width := len(w.table.Header)
	switch {
	case !utf8.Valid(w.text):
		return w.table.notUnicode(w.line)
	case w.isBlank() || bytes.Equal(bytes.TrimPrefix(w.text, []byte("\uFEFF")), w.header):
		w.kind = notARow
		return nil
	case w.lines > 1 && w.swallowsRows():
		return w.table.refuseScan(errUnclosedQuote, w.line)
	case w.width == width && !w.sloppy:
		w.kind = plainRow
		return nil
	}
	var fits bool
	if w.cells, fits = w.table.fit(w.fields()); fits && w.width <= maxColumns {
		w.kind = untidyRow
		return nil
	}
	w.kind = raggedRow
	return nil
}

// swallowsRows reports whether two stray quotes have made one record of several rows. Each line of such a record has all
// of a row's separators, which a program or an essay in quotes does not.
func (w *walker) swallowsRows() bool {
	separators := len(w.table.Header) - 1
	if w.width != separators+1 {
		return !w.table.File.IsSheet() && bytes.Count(w.text, w.delimiter) >= 2*separators
	}
	for line := range bytes.Lines(w.text) {
		if bytes.Count(line, w.delimiter) != separators {
			return false
		}
	}
	// A quote in the first or last column leaves one line whole, so two lines prove nothing by themselves.
	return !w.table.File.IsSheet() && separators > 1 && (w.lines > 2 || !w.spans[0].quoted && !w.spans[separators].quoted)
}

// place is where a person finds the record: its line, or its row in a sheet.
func (w *walker) place() int {
	if w.table.File.IsSheet() {
		return w.row
	}
	return w.line
}

var errUntidy = errors.New("the file is not plain")

func (t *Table) stageText(ctx context.Context) (*Staged, error) {
	staged, err := t.stagePlain(ctx)
	if errors.Is(err, errUntidy) {
		return t.stageTidied(ctx)
	}
	return staged, err
}

// stagePlain links to a file that is UTF-8, with a header on its first line and then nothing but well-formed rows.
func (t *Table) stagePlain(ctx context.Context) (*Staged, error) {
	if t.File.Path == "" || t.options.Encoding != nil || t.HeaderLine != 1 {
		return nil, errUntidy
	}
	content, err := t.File.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	buffered := bufio.NewReaderSize(content, 16)
	if first, _ := buffered.Peek(1); len(first) == 0 || first[0] >= 0xef { // a byte-order mark
		return nil, errUntidy
	}
	staged, ending := &Staged{table: t, size: int(t.File.Size)}, 0
	err = t.walk(ctx, buffered, func(w *walker) error {
		staged.longest = max(staged.longest, len(w.text))
		isPlain := w.kind == plainRow && (w.ending == ending || w.ending == 0)
		if w.line == 1 { // DuckDB takes the first line end for the file's, even between quotes
			ending, isPlain = w.ending, w.lines == 1 && !w.sloppy
		} else {
			staged.Rows++
		}
		if !isPlain || w.altered {
			return errUntidy
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	staged.path, err = t.options.Scratch.Place(t.File)
	return staged, err
}

// stageTidied copies the rows that fit the header.
func (t *Table) stageTidied(ctx context.Context) (*Staged, error) {
	content, err := t.openText()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	staged := &Staged{table: t}
	staged.path, err = t.options.Scratch.Write(func(file io.Writer) error {
		out := bufio.NewWriterSize(file, t.bufferSize())
		if err := t.walk(ctx, content, func(w *walker) error { return staged.copyRow(w, out) }); err != nil {
			return err
		}
		return out.Flush()
	})
	return staged, err
}

func (s *Staged) copyRow(w *walker, out *bufio.Writer) error {
	line := w.text
	switch {
	case w.line == s.table.HeaderLine:
		line = s.table.quoted(make([]string, len(s.table.Header)))
	case w.kind == notARow:
		return nil
	case w.kind == raggedRow:
		reason := fmt.Sprintf("the row has %d fields, but the header has %d", w.width, len(s.table.Header))
		s.Ragged = append(s.Ragged, BadRow{w.place(), reason})
		return nil
	case w.kind == untidyRow:
		line = s.table.quoted(w.cells)
		fallthrough
	default:
		s.Rows++
	}
	s.longest, s.size = max(s.longest, len(line)), s.size+len(line)+1
	if _, err := out.Write(line); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

func (t *Table) quoted(cells []string) []byte {
	var line []byte
	for _, cell := range cells {
		line = append(line, '"')
		line = append(line, strings.ReplaceAll(cell, `"`, `""`)...)
		line = append(line, '"', t.Delimiter)
	}
	return line[:len(line)-1]
}

// Locate turns the Line of each bad row, which is its index among the streamed rows, into its line in the file, and adds
// the ragged rows. It reads the file again, so that a clean one never pays for line numbers.
func (s *Staged) Locate(ctx context.Context, bad []BadRow) ([]BadRow, error) {
	t := s.table
	if t.File.Format == source.Parquet {
		for i := range bad {
			bad[i].Line++
		}
		return bad, nil
	}
	if len(bad) == 0 {
		return s.Ragged, nil
	}
	content, err := t.openText()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	index, left := 0, bad
	err = t.walk(ctx, content, func(w *walker) error {
		if w.kind == plainRow || w.kind == untidyRow {
			if len(left) > 0 && left[0].Line == index {
				left[0].Line, left = w.place(), left[1:]
			}
			index++
		}
		return nil
	})
	bad = append(bad, s.Ragged...)
	slices.SortFunc(bad, func(a, b BadRow) int { return a.Line - b.Line })
	return bad, err
}
