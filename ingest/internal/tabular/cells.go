package tabular

import (
	"strconv"
	"time"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/ingest/internal/value"
)

// Texts reads any streamed column as a CSV file would have it, so that one rule for each value serves all formats.
// A null is "". A text is good only until the next is read.
func Texts(column arrow.Array) func(row int) string {
	if texts, ok := column.(*array.StringView); ok {
		views := value.ViewsOf(texts)
		return func(row int) string { return views.Text(row) }
	}
	var buffer []byte
	return func(row int) string {
		if column.IsNull(row) {
			return ""
		}
		switch column := column.(type) {
		case *array.Int64:
			buffer = strconv.AppendInt(buffer[:0], column.Value(row), 10)
		case *array.Float64:
			if column.Value(row) != column.Value(row) { // pandas' null
				return ""
			}
			buffer = strconv.AppendFloat(buffer[:0], column.Value(row), 'f', -1, 64)
		case *array.Boolean:
			return strconv.FormatBool(column.Value(row))
		case *array.Timestamp:
			buffer = time.UnixMicro(int64(column.Value(row))).UTC().AppendFormat(buffer[:0], "2006-01-02 15:04:05.999999")
			if IsZoned(column) {
				buffer = append(buffer, 'Z')
			}
		}
		return unsafe.String(unsafe.SliceData(buffer), len(buffer))
	}
}

// IsZoned reports whether timestamps count from UTC, rather than showing some wall clock.
func IsZoned(column *array.Timestamp) bool {
	return column.DataType().(*arrow.TimestampType).TimeZone != ""
}
