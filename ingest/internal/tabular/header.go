package tabular

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/table"
)

// headLines is how far down a header is looked for.
const headLines = 100

// text is a file's content as UTF-8.
type text struct {
	io.Reader
	io.Closer
}

func (t *Table) openText() (io.ReadCloser, error) {
	content, err := t.File.Open()
	if err != nil {
		return nil, err
	}
	var unmarked transform.Transformer = transform.Nop
	if t.options.Encoding != nil && !t.File.IsSheet() {
		unmarked = t.options.Encoding.NewDecoder()
	}
	buffered := bufio.NewReaderSize(content, min(t.bufferSize(), 64<<10))
	return text{transform.NewReader(buffered, unicode.BOMOverride(unmarked)), content}, nil
}

// bufferSize keeps a thousand small files from each clearing a large buffer.
func (t *Table) bufferSize() int { return int(min(2*t.File.Size+1024, 256<<10)) }

func (t *Table) notUnicode(line int) error {
	return t.File.Ask(line, "the text is not UTF-8", "Save it as UTF-8, or name its encoding in the settings, such as:", `encoding = "windows-1252"`)
}

func (t *Table) tooWide() error {
	return t.File.Refuse(t.HeaderLine, fmt.Sprintf("has over %d columns, the limit", maxColumns), "Export one attempt a row.")
}

// readHead returns the first lines, whole.
func (t *Table) readHead() ([]byte, error) {
	content, err := t.openText()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var head bytes.Buffer
	for step := int64(8 << 10); ; step *= 2 {
		n, err := head.ReadFrom(io.LimitReader(content, step))
		if err != nil || n < step {
			return head.Bytes(), err
		}
		lines := max(bytes.Count(head.Bytes(), []byte{'\n'}), bytes.Count(head.Bytes(), []byte{'\r'}))
		switch {
		case lines > headLines, lines > 0 && head.Len() > maxRecord/8:
			return head.Bytes()[:bytes.LastIndexAny(head.Bytes(), "\r\n")+1], nil
		case head.Len() > maxRecord/8:
			return nil, t.File.Refuse(1, "the first line is over 2 MiB long, the limit for a header", source.ExportAgain)
		}
	}
}

// reading is the head of a file as one delimiter splits it.
type reading struct {
	delimiter byte
	rows      []headRow
	header    int // index into rows
	familiar  int
	// agreeing is the number of rows as wide as the header, if it has several columns.
	agreeing int
}

type headRow struct {
	cells       []string
	line, width int
}

var sepLine = regexp.MustCompile(`(?i)^"?sep=([\t!#-/:-@|~^])"?[,;\t ]*(\r|\n|$)`)

func (t *Table) findHeader() error {
	head, err := t.readHead()
	if err != nil {
		return err
	}
	if bytes.IndexByte(head[:min(len(head), 8)], 0) >= 0 && !bytes.HasPrefix(head, []byte{0, 0, 0, 0}) {
		return t.File.Ask(1, "the text is not UTF-8", "Name its encoding in the settings, such as:", `encoding = "utf-16le"`)
	}
	delimiters := []byte(",;\t|")
	if declared := sepLine.FindSubmatch(head); t.File.IsSheet() {
		delimiters = delimiters[:1]
	} else if declared != nil {
		delimiters = declared[1]
	}
	best := t.read(head, delimiters[0])
	for _, delimiter := range delimiters[1:] {
		if bytes.IndexByte(head, delimiter) >= 0 {
			if other := t.read(head, delimiter); other.isBetterThan(best) {
				best = other
			}
		}
	}
	if best.familiar == 0 && bytes.HasPrefix(head, []byte{'"'}) { // R's write.table parts quoted names with spaces
		if other := t.read(head, ' '); other.familiar > 0 {
			best = other
		}
	}
	return t.adopt(best, head)
}

func (r reading) isBetterThan(other reading) bool {
	if r.familiar != other.familiar {
		return r.familiar > other.familiar
	}
	return r.agreeing > other.agreeing || len(other.rows) == 0
}

// read takes for the header the row with the most known names or, failing two of those, the first that looks like the rest.
func (t *Table) read(head []byte, delimiter byte) reading {
	const unmistakable = 3
	r := reading{delimiter: delimiter}
	widths := map[int]int{}
	for s := newScanner(bytes.NewReader(head), delimiter, len(head)+1); len(r.rows) < headLines && s.scan(); {
		if s.isBlank() || (s.line == 1 && sepLine.Match(s.text)) {
			continue
		}
		r.rows = append(r.rows, headRow{s.fields(), s.line, s.width})
		widths[s.width]++
		if r.familiar < unmistakable {
			if familiar := t.options.Familiar(r.rows[len(r.rows)-1].cells); familiar > max(1, r.familiar) {
				r.header, r.familiar = len(r.rows)-1, familiar
			}
		} else if len(r.rows) > r.header+sampleSize {
			break
		}
	}
	if r.familiar == 0 {
		r.header = max(0, slices.IndexFunc(r.rows, func(row headRow) bool {
			return 2*widths[row.width] >= len(r.rows) && 2*filled(row.cells) > max(2, row.width)
		}))
	}
	if len(r.rows) > 0 && r.rows[r.header].width > 1 {
		r.agreeing = widths[r.rows[r.header].width]
	}
	return r
}

func filled(cells []string) int {
	return len(table.Filter(cells, func(cell string) bool { return cell != "" }))
}

func (t *Table) adopt(r reading, head []byte) error {
	if len(r.rows) == 0 {
		if start := bytes.IndexByte(head, '"'); start >= 0 && bytes.Count(head, []byte{'"'})%2 == 1 {
			return t.refuseScan(errUnclosedQuote, 1+bytes.Count(head[:start], []byte{'\n'}))
		}
		return t.File.Refuse(0, "the file is empty, without even a header", source.ExportAgain)
	}
	header := r.rows[r.header]
	t.Header, t.HeaderLine, t.Delimiter = header.cells, header.line, r.delimiter
	if header.width > maxColumns {
		return t.tooWide()
	}
	if header.width > 1 && !utf8.ValidString(strings.Join(t.Header, " ")) {
		return t.notUnicode(header.line)
	}
	if !t.File.IsSheet() && haveRowNames(r.rows[r.header+1:], header.width) {
		t.Header = slices.Insert(t.Header, 0, "")
	}
	for _, row := range r.rows[r.header+1:] {
		if cells, fits := t.fit(row.cells); fits && len(t.firstRows) < sampleSize {
			t.firstRows = append(t.firstRows, cells)
		}
	}
	return nil
}

// haveRowNames reports whether each row opens with a name of its own that the header lacks, as R's write.table has it.
// Rows that all end in a separator are as much wider than the header.
func haveRowNames(rows []headRow, width int) bool {
	names, fillsLast := map[string]bool{}, false
	for _, row := range rows {
		if row.width != width+1 || row.width > maxColumns || row.cells[0] == "" || names[row.cells[0]] {
			return false
		}
		names[row.cells[0]], fillsLast = true, fillsLast || row.cells[width] != ""
	}
	return fillsLast
}
