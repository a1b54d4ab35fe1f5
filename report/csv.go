package report

import (
	"bufio"
	"io"
	"regexp"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/table"
)

// CSV writes one or more tables of the same columns under one header.
type CSV struct {
	out    *bufio.Writer
	headed bool
}

// NewCSV starts a CSV in UTF-8, with commas and line feeds.
func NewCSV(out io.Writer) *CSV { return &CSV{out: bufio.NewWriterSize(out, 32<<10)} }

// Write adds a table's rows.
func (c *CSV) Write(t *table.Table) error {
	var line []byte
	if !c.headed {
		for _, column := range t.Columns {
			line = append(appendField(line, column.Name), ',')
		}
		c.endLine(line)
		c.headed = true
	}
	appenders := table.Map(t.Columns, fieldAppender)
	for row := range t.Rows() {
		line = line[:0]
		for i, appendValue := range appenders {
			if t.Columns[i].Values.IsValid(row) {
				line = appendValue(line, row)
			}
			line = append(line, ',')
		}
		c.endLine(line)
	}
	return c.out.Flush()
}

// endLine leaves errors to Flush, since bufio keeps the first.
func (c *CSV) endLine(line []byte) {
	if len(line) == 1 {
		line = []byte(`"",`) // readers would pass over a blank line
	}
	line[len(line)-1] = '\n'
	_, _ = c.out.Write(line)
}

func fieldAppender(column table.Column) table.Appender {
	if texts, ok := column.Values.(*array.String); ok {
		return func(line []byte, row int) []byte { return appendField(line, texts.Value(row)) }
	}
	return column.Appender()
}

// needsQuotes has semicolons and tabs too, because spreadsheets also split there, and a formula could then start.
var needsQuotes = [256]bool{',': true, ';': true, '\t': true, '"': true, '\r': true, '\n': true}

func appendField(line []byte, text string) []byte {
	if startsFormula(text) {
		text = "'" + text
	}
	for i := range len(text) {
		if needsQuotes[text[i]] {
			return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
		}
	}
	return append(line, text...)
}

var signedNumber = regexp.MustCompile(`^[+-]\d+(\.\d+)?$`)

func startsFormula(text string) bool {
	trimmed := strings.TrimSpace(text)
	return trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 && !signedNumber.MatchString(trimmed)
}
