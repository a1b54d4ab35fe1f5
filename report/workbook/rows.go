package workbook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/internal/table"
)

// unixEpochSerial is 1970-01-01 in Excel's count of days.
const unixEpochSerial = 25569

// writeRows writes a sheet's data as SpreadsheetML. excelize lays out everything else, but even its stream writer takes
// longer over a large table than all the models do.
func (s *sheet) writeRows(ctx context.Context, out io.Writer) error {
	columns := s.table.Columns
	opening, attributes := make([]string, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		opening[i] = `<c r="` + columnLetter(i)
		attributes[i] = fmt.Sprintf(`" s="%d"%s`, s.styles[i], valueStart(column.Kind))
	}
	buffered := bufio.NewWriterSize(out, 64<<10)
	var line, number []byte
	for row := s.from; row < s.to; row++ {
		if row%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		number = strconv.AppendInt(number[:0], int64(row-s.from+2), 10)
		line = append(append(line[:0], `<row r="`...), number...)
		if s.wrapped != nil {
			line = fmt.Appendf(line, `" customHeight="1" ht="%d`, s.rowHeight(row))
		}
		line = append(line, `">`...)
		for i := range columns {
			if !columns[i].IsNull(row) {
				line = append(append(append(line, opening[i]...), number...), attributes[i]...)
				line = appendValue(line, &columns[i], row)
			}
		}
		line = append(line, `</row>`...)
		_, _ = buffered.Write(line) // Flush reports the first error
	}
	return buffered.Flush()
}

func valueStart(kind table.Kind) string {
	switch kind {
	case table.KindText:
		return ` t="inlineStr"><is><t`
	case table.KindBool:
		return ` t="b"><v>`
	}
	return `><v>`
}

func appendValue(line []byte, column *table.Column, row int) []byte {
	switch column.Kind {
	case table.KindText:
		return append(appendText(line, column.Text(row)), `</t></is></c>`...)
	case table.KindBool:
		digit := byte('0')
		if column.Bool(row) {
			digit = '1'
		}
		line = append(line, digit)
	case table.KindDate:
		line = strconv.AppendInt(line, int64(column.Float(row))+unixEpochSerial, 10)
	case table.KindTime:
		line = strconv.AppendFloat(line, float64(column.Time(row).UnixMilli())/86_400_000+unixEpochSerial, 'f', -1, 64)
	default:
		line = column.AppendText(line, row)
	}
	return append(line, `</v></c>`...)
}

// appendText closes the <t tag and adds text so that it reads back as typed, up to the length that a cell holds.
func appendText(line []byte, text string) []byte {
	if len(strings.TrimSpace(text)) != len(text) {
		line = append(line, ` xml:space="preserve"`...)
	}
	line = append(line, '>')
	units := 0
	for i, r := range text {
		if units += 1 + min(1, int(r>>16)); units > excelize.TotalCellChars {
			break
		}
		switch {
		case r == '<' || r == '>' || r == '&' || r == '\r':
			line = fmt.Appendf(line, "&#%d;", r)
		// XML has no form for control characters. Excel's is _xHHHH_, so text that looks like it is escaped as well.
		case r < ' ' && r != '\t' && r != '\n', r == 0xFFFE, r == 0xFFFF, r == '_' && looksEscaped(text[i:]):
			line = fmt.Appendf(line, "_x%04X_", r)
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return line
}

func looksEscaped(text string) bool {
	if len(text) < 7 || text[1] != 'x' || text[6] != '_' {
		return false
	}
	_, err := strconv.ParseUint(text[2:6], 16, 16)
	return err == nil
}
