package report

import (
	"bufio"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"example.com/pipeline/table"
)

// WriteAligned writes a table in columns for a terminal.
func WriteAligned(out io.Writer, t *table.Table) error {
	buffered := bufio.NewWriter(out)
	columns := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	line := func(cell func(table.Column) string) {
		_, _ = io.WriteString(columns, strings.Join(table.Map(t.Columns, cell), "\t")+"\n")
	}
	line(func(column table.Column) string { return OneLine(column.Name) })
	for row := range t.Rows() {
		line(func(column table.Column) string {
			if (column.Kind == table.KindNumber || column.Kind == table.KindRatio) && !column.IsNull(row) {
				return rounded(column.Float(row))
			}
			return OneLine(column.Text(row))
		})
	}
	_ = columns.Flush()
	return buffered.Flush() // bufio keeps the first error
}

// rounded keeps four decimals, or four digits of a number that these would not suit.
func rounded(value float64) string {
	if size := math.Abs(value); size < 0.01 || size >= 1e15 {
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 4, 64), "0"), ".")
}

// OneLine turns control characters into spaces, so that users' text can neither steer a terminal nor start a line of a mail.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
