package table

import (
	"math"
	"strconv"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Appender appends the value of a row, which must be defined, to some text.
type Appender func(text []byte, row int) []byte

// Appender gives the plain form of the column's values: ISO dates, and numbers that read back exactly. It looks at the
// column's type once, for those who write millions of cells, and is for one goroutine.
func (c Column) Appender() Appender {
	switch column := c.Values.(type) {
	case *array.String:
		return func(text []byte, row int) []byte { return append(text, column.Value(row)...) }
	case *array.Int64:
		return func(text []byte, row int) []byte { return strconv.AppendInt(text, column.Value(row), 10) }
	case *array.Float64:
		return func(text []byte, row int) []byte { return appendFloat(text, column.Value(row)) }
	case *array.Boolean:
		return func(text []byte, row int) []byte { return strconv.AppendBool(text, column.Value(row)) }
	case *array.Date32:
		formatted := map[arrow.Date32]string{} // a long table has few different days
		return func(text []byte, row int) []byte {
			day := column.Value(row)
			written, known := formatted[day]
			if !known {
				written = day.FormattedString()
				formatted[day] = written
			}
			return append(text, written...)
		}
	}
	layout := time.RFC3339Nano
	if stamp, ok := c.Values.DataType().(*arrow.TimestampType); ok && stamp.TimeZone == "" {
		layout = "2006-01-02T15:04:05.999999" // a clock's reading, which a Z would pass off as UTC
	}
	return func(text []byte, row int) []byte { return c.Time(row).AppendFormat(text, layout) }
}

func appendFloat(text []byte, value float64) []byte {
	const parts, mostParts = 10_000, 1e14 // a float64 tells all decimals of 15 digits apart
	if units := math.RoundToEven(math.Abs(value) * parts); units > 0 && units < mostParts && units/parts == math.Abs(value) {
		// Most cells of the largest tables are rounded to four decimals or fewer, and whole numbers are far quicker to write.
		if value < 0 {
			text = append(text, '-')
		}
		whole, rest := int64(units)/parts, uint32(int64(units)%parts)
		if text = strconv.AppendInt(text, whole, 10); rest > 0 {
			text = append(text, '.', '0'+byte(rest/1000), '0'+byte(rest/100%10), '0'+byte(rest/10%10), '0'+byte(rest%10))
			for text[len(text)-1] == '0' {
				text = text[:len(text)-1]
			}
		}
		return text
	}
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}
