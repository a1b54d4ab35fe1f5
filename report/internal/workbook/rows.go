package workbook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/xuri/excelize/v2"

	"example.com/pipeline/report/internal/clip"
	"example.com/pipeline/report/internal/xlsx"
	"example.com/pipeline/table"
)

// unixEpochSerial is 1970-01-01 in Excel's count of days.
const unixEpochSerial = 25569

const microsecondsInDay = 86_400_000_000

const rowsBetweenChecks = 4096

// bufferSize is how many bytes of rows are handed on at a time.
func (s *sheet) bufferSize() int { return min(max(16*s.size(), 4<<10), 256<<10) }

// writeRows writes a sheet's header and data as SpreadsheetML. excelize lays out everything else, but even its stream writer takes
// longer over a large table than all the models do.
func (s *sheet) writeRows(ctx context.Context, out io.Writer) error {
	cells := make([]cellForm, len(s.layouts))
	for i, column := range s.table.Columns {
		cells[i] = newCellForm(column, columnLetter(i), s.layouts[i])
	}
	buffered := bufio.NewWriterSize(out, s.bufferSize())
	_, _ = buffered.Write(s.headerRow()) // Flush reports the first error
	var line, number []byte
	for row := s.from; row < s.to; row++ {
		if row%rowsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		number = strconv.AppendInt(number[:0], int64(row-s.from+2), 10)
		line = append(append(line[:0], `<row r="`...), number...)
		if points := s.rowHeight(row); points > 0 {
			line = fmt.Appendf(line, `" customHeight="1" ht="%d`, points)
		}
		line = append(line, `">`...)
		// A cell without an address follows the one before. Addresses would be most of a sheet once it is compressed.
		follows := false
		for i := range cells {
			cell, isValid := &cells[i], s.table.Columns[i].Values.IsValid(row)
			if isValid {
				if line = append(line, `<c`...); !follows {
					line = append(append(append(line, cell.beforeRow...), number...), '"')
				}
				line = append(cell.value(append(line, cell.beforeValue...), row), cell.end...)
			}
			follows = isValid
		}
		line = append(line, `</row>`...)
		_, _ = buffered.Write(line)
	}
	return buffered.Flush()
}

func (s *sheet) headerRow() []byte {
	line := []byte(`<row r="1">`)
	for i, column := range s.table.Columns {
		line = fmt.Appendf(line, `<c r="%s1" s="%d"%s`, columnLetter(i), s.layouts[i].headerStyle, textOpening)
		line = append(appendText(line, column.Name), textEnd+`</c>`...)
	}
	return append(line, `</row>`...)
}

// What stands around appendText's part of a cell.
const textOpening, textEnd = ` t="inlineStr"><is><t`, `</t></is>`

// cellForm is the XML of a column's cells, around their row number and their value.
type cellForm struct {
	beforeRow, beforeValue, end string
	value                       table.Appender
}

func newCellForm(column table.Column, letter string, l layout) cellForm {
	if exceedsExcel(column) {
		column = table.Text("", "", "", column.Texts())
	}
	form := cellForm{beforeRow: ` r="` + letter, end: `</v></c>`, value: column.Appender()}
	opening := `><v>`
	switch values := column.Values.(type) {
	case *array.String:
		opening, form.end = textOpening, textEnd+`</c>`
		form.value = func(line []byte, row int) []byte { return appendText(line, values.Value(row)) }
		if l.typed && l.format == dateFormat {
			opening, form.end = "", `</c>`
			form.value = func(line []byte, row int) []byte { return appendDayOrText(line, values.Value(row)) }
		}
	case *array.Boolean:
		opening = ` t="b"><v>`
		form.value = func(line []byte, row int) []byte {
			if values.Value(row) {
				return append(line, '1')
			}
			return append(line, '0')
		}
	case *array.Date32:
		form.value = func(line []byte, row int) []byte {
			return strconv.AppendInt(line, int64(values.Value(row))+unixEpochSerial, 10)
		}
	case *array.Timestamp:
		form.value = func(line []byte, row int) []byte {
			return strconv.AppendFloat(line, float64(values.Value(row))/microsecondsInDay+unixEpochSerial, 'f', -1, 64)
		}
	}
	form.beforeValue = fmt.Sprintf(` s="%d"%s`, l.style, opening)
	return form
}

// appendDayOrText fills a cell in a column of days that people typed, where some may be no date.
func appendDayOrText(line []byte, text string) []byte {
	if day, err := time.Parse(time.DateOnly, text); err == nil && isLikelyDay(day) {
		return fmt.Appendf(line, `><v>%d</v>`, int(arrow.Date32FromTime(day))+unixEpochSerial)
	}
	return append(appendText(append(line, textOpening...), text), textEnd...)
}

// exceedsExcel reports whether a column must be written as text: Excel rounds whole numbers to 15 digits, and its calendar is
// right only from March 1900 to 9999.
func exceedsExcel(column table.Column) bool {
	first, end := time.Date(1900, 3, 1, 0, 0, 0, 0, time.UTC), time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
	switch values := column.Values.(type) {
	case *array.Int64:
		return anyOutside(values, values.Values(), 1-1e15, 1e15)
	case *array.Date32:
		return anyOutside(values, values.Values(), arrow.Date32FromTime(first), arrow.Date32FromTime(end))
	case *array.Timestamp:
		return anyOutside(values, values.Values(), arrow.Timestamp(first.UnixMicro()), arrow.Timestamp(end.UnixMicro()))
	}
	return false
}

func anyOutside[Value ~int32 | ~int64](column arrow.Array, values []Value, first, end Value) bool {
	for row, value := range values {
		if (value < first || value >= end) && column.IsValid(row) {
			return true
		}
	}
	return false
}

// appendText closes the <t tag and adds text so that it reads back as typed, up to the length that a cell holds.
func appendText(line []byte, text string) []byte {
	text = clip.To(text, excelize.TotalCellChars)
	if len(strings.TrimSpace(text)) != len(text) {
		line = append(line, ` xml:space="preserve"`...)
	}
	line = append(line, '>')
	for i, r := range text {
		switch {
		case r == '<' || r == '>' || r == '&' || r == '\r':
			line = fmt.Appendf(line, "&#%d;", r)
		case xlsx.NeedsEscape(r, text[i:]):
			line = xlsx.AppendEscape(line, r)
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return line
}
