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
)

var errUntidy = errors.New("the file is not plain")

// stagePlain links to a file that is UTF-8, with a header on its first line and then nothing but well-formed rows.
func (t *Table) stagePlain(ctx context.Context, sieve Sieve) (*Staged, error) {
	if t.File.Path == "" || t.options.Encoding != nil || t.HeaderLine != 1 || sieve.Pass != nil {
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
	staged, ending := &Staged{table: t, sieve: sieve}, 0
	err = t.walk(ctx, buffered, func(w *walker) error {
		isPlain := w.kind == plainRow && (w.ending == ending || w.ending == 0)
		if w.line == 1 { // DuckDB takes the first line end for the file's, even between quotes
			ending, isPlain = w.ending, w.lines == 1 && !w.sloppy && w.width == len(t.Header)
		} else {
			staged.count(w)
		}
		staged.note(len(w.text), w.ending)
		if !isPlain || w.altered {
			return errUntidy
		}
		if sieve.Note == nil {
			staged.countOrdinary(w, ending)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	staged.path, err = t.options.Scratch.Place(t.File)
	return staged, err
}

// countOrdinary moves the walker past the rows ahead that are plain at a glance, as nearly all are. Their line ends must have
// the length ending.
func (s *Staged) countOrdinary(w *walker, ending int) {
	if w.hasQuotes || !w.isUnicode {
		return
	}
	ahead, separators, rows, longest := w.buffer[w.next:w.checked], len(s.table.Header)-1, 0, 0
	for {
		end := bytes.IndexByte(ahead, '\n') + 1
		if end <= max(ending, 1) || (ahead[end-2] == '\r') != (ending == 2) {
			break
		}
		line := ahead[:end-ending]
		if first := line[0]; first <= ' ' || first >= utf8.RuneSelf || first == w.delimiter[0] ||
			bytes.Count(line, w.delimiter) != separators || bytes.Equal(line, w.header) {
			break
		}
		ahead, rows, longest = ahead[end:], rows+1, max(longest, len(line))
	}
	passed := w.checked - len(ahead) - w.next
	w.next, w.nextLine, w.row = w.next+passed, w.nextLine+rows, w.row+rows
	s.Rows, s.longest, s.size = s.Rows+rows, max(s.longest, longest), s.size+passed
}

// Sieve lets rows of a text file be left out unread. Either function may be nil.
type Sieve struct {
	// Note hears each row that will be streamed, with its line end if it has one. It may start again from the index 0.
	Note func(index int, row []byte)
	// Pass is shown some text from the start of a row on, and says how many whole, readable rows to pass over, of how many bytes.
	Pass func(ahead []byte) (rows, length int)
}

// stageCopy copies the rows of a text file that fit the header, and that the sieve leaves.
func (t *Table) stageCopy(ctx context.Context, sieve Sieve) (staged *Staged, err error) {
	staged = &Staged{table: t, sieve: sieve}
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
	defer s.passOver(w)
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
	case w.kind == untidyRow:
		line = s.table.quoted(w.cells)
		fallthrough
	default:
		s.count(w)
	}
	s.note(len(line), 1)
	if _, err := out.Write(line); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

// count takes a row that will be streamed.
func (s *Staged) count(w *walker) {
	if s.sieve.Note != nil {
		s.sieve.Note(s.Rows, w.text[:len(w.text)+w.ending])
	}
	if s.sieve.Pass != nil {
		s.passedBefore = append(s.passedBefore, s.passed)
	}
	s.Rows, s.OpenEnded = s.Rows+1, w.ending == 0
}

func (s *Staged) passOver(w *walker) {
	if s.sieve.Pass != nil {
		ahead := w.buffer[w.next:w.checked]
		rows, length := s.sieve.Pass(ahead)
		s.passed, w.next, w.nextLine = s.passed+int32(rows), w.next+length, w.nextLine+bytes.Count(ahead[:length], []byte{'\n'})
	}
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
	for i := 0; s.passed > 0 && i < len(bad); i++ {
		bad[i].Line += int(s.passedBefore[bad[i].Line])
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
