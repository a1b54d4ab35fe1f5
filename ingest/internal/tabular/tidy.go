package tabular

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var errUntidy = errors.New("the file is not plain")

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
	staged, ending := &Staged{table: t}, 0
	err = t.walk(ctx, buffered, func(w *walker) error {
		staged.note(w.text, w.lines)
		isPlain := w.kind == plainRow && (w.ending == ending || w.ending == 0)
		if w.line == 1 { // DuckDB takes the first line end for the file's, even between quotes
			ending, isPlain = w.ending, w.lines == 1 && !w.sloppy && w.width == len(t.Header)
		} else {
			staged.Rows, staged.OpenEnded = staged.Rows+1, w.ending == 0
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

// StageSifted copies the rows of a text file that fit the header, and that are wanted unless that is nil. It asks of each
// readable row in turn, but of a last one without its line end, which is always kept.
func (t *Table) StageSifted(ctx context.Context, wanted func(row []byte) bool) (staged *Staged, err error) {
	staged = &Staged{table: t, wanted: wanted}
	staged.path, err = t.options.Scratch.Write(func(file io.Writer) error {
		out := bufio.NewWriterSize(file, t.bufferSize())
		if err := t.walkText(ctx, func(w *walker) error { return staged.copyRow(w, out) }); err != nil {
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
		s.Ragged, s.OpenEnded = append(s.Ragged, BadRow{w.place(), reason}), w.ending == 0
		return nil
	case !s.sift(w):
		return nil
	case w.kind == untidyRow:
		line = s.table.quoted(w.cells)
		fallthrough
	default:
		s.Rows, s.OpenEnded = s.Rows+1, w.ending == 0
	}
	s.note(line, w.lines)
	if _, err := out.Write(line); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

// sift reports whether a readable row is to be streamed.
func (s *Staged) sift(w *walker) bool {
	if s.wanted == nil {
		return true
	}
	if s.walked++; w.ending != 0 && !s.wanted(w.text) {
		return false
	}
	s.indexes = append(s.indexes, s.walked-1)
	return true
}

// note keeps what DuckDB must be told of the records.
func (s *Staged) note(record []byte, lines int) {
	s.longest, s.size, s.multiLine = max(s.longest, len(record)), s.size+len(record)+2, s.multiLine || lines > 1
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

// Locate turns the Line of each bad row, which is its index among the streamed rows, into its line in the file, and
// returns them with the ragged rows. It reads the file again, so that a clean one never pays for line numbers.
func (s *Staged) Locate(ctx context.Context, bad []BadRow) ([]BadRow, error) {
	t := s.table
	if t.types != nil {
		for i := range bad {
			bad[i].Line++
		}
		return slices.Concat(s.Ragged, bad), nil
	}
	if len(bad) == 0 {
		return s.Ragged, nil
	}
	for i := 0; s.wanted != nil && i < len(bad); i++ {
		bad[i].Line = int(s.indexes[bad[i].Line])
	}
	index, left := 0, bad
	err := t.walkText(ctx, func(w *walker) error {
		if w.kind == plainRow || w.kind == untidyRow {
			if len(left) > 0 && left[0].Line == index {
				if w.isOtherHeader() {
					return t.File.Refuse(w.place(), "a second header has the columns in another order", "Split the file there.")
				}
				left[0].Line, left = w.place(), left[1:]
			}
			index++
		}
		return nil
	})
	bad = slices.Concat(bad, s.Ragged)
	slices.SortFunc(bad, func(a, b BadRow) int { return a.Line - b.Line })
	return bad, err
}
