package tabular

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"example.com/pipeline/ingest/internal/source"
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
	w.bareQuotes = t.BareQuotes
	for w.scan() {
		if w.row++; ctx.Err() != nil {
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

// walkText is walk over the file, as UTF-8.
func (t *Table) walkText(ctx context.Context, each func(*walker) error) error {
	content, err := t.openText()
	if err != nil {
		return err
	}
	defer content.Close()
	return t.walk(ctx, content, each)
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
	case !w.isUnicode && !utf8.Valid(w.text):
		return w.table.notUnicode(w.line)
	case w.isBlank() || bytes.Equal(bytes.TrimPrefix(w.text, []byte("\uFEFF")), w.header):
		w.kind = notARow
		return nil
	case w.lines > 1 && !w.table.File.IsSheet() && w.swallowsRows():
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
		return bytes.Count(w.text, w.delimiter) >= 2*separators
	}
	for line := range bytes.Lines(w.text) {
		if bytes.Count(line, w.delimiter) != separators {
			return false
		}
	}
	// Prose may have that many by chance, but puts spaces after them.
	return separators > 1 && !bytes.Contains(w.text, []byte{w.table.Delimiter, ' '})
}

// isOtherHeader reports whether the record has the header's names in other places, as when files were joined end to end.
func (w *walker) isOtherHeader() bool {
	cells, header := w.fields(), w.table.Header
	return slices.Contains(cells, header[0]) && !slices.Equal(cells, header) &&
		slices.Equal(slices.Sorted(slices.Values(cells)), slices.Sorted(slices.Values(header)))
}

// place is where a person finds the record: its line, or its row in a sheet.
func (w *walker) place() int {
	if w.table.File.IsSheet() {
		return w.row
	}
	return w.line
}
