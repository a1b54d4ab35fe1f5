package table

import (
	"math"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Kind says how a column's values are to be shown.
type Kind string

// The kinds of column. Ratios run from 0 to 1.
const (
	KindText    Kind = "text"
	KindInteger Kind = "integer"
	KindNumber  Kind = "number"
	KindRatio   Kind = "ratio"
	KindBool    Kind = "bool"
	KindDate    Kind = "date"
	KindTime    Kind = "time"
)

// Column is an Arrow array with the words that explain it.
type Column struct {
	Name    string
	Title   string
	Meaning string
	Unit    string
	Kind    Kind
	Values  arrow.Array
}

func (c Column) in(unit string) Column {
	c.Unit = unit
	return c
}

// IsNull reports whether the row's value is undefined.
func (c Column) IsNull(row int) bool { return c.Values.IsNull(row) }

// Float returns a numeric value, or a date as days since 1970; NaN where undefined.
func (c Column) Float(row int) float64 {
	if c.IsNull(row) {
		return math.NaN()
	}
	switch values := c.Values.(type) {
	case *array.Float64:
		return values.Value(row)
	case *array.Int64:
		return float64(values.Value(row))
	case *array.Date32:
		return float64(values.Value(row))
	}
	return math.NaN()
}

// Texts returns a copy of the column as Text gives it.
func (c Column) Texts() []string {
	texts := make([]string, c.Values.Len())
	for row := range texts {
		texts[row] = c.Text(row)
	}
	return texts
}

// RowsByText finds the rows of a column of ids.
func (c Column) RowsByText() map[string]int {
	rows := make(map[string]int, c.Values.Len())
	for row := range c.Values.Len() {
		rows[c.Text(row)] = row
	}
	return rows
}

// Floats returns a copy of the column as Float gives it.
func (c Column) Floats() []float64 {
	floats := make([]float64, c.Values.Len())
	for row := range floats {
		floats[row] = c.Float(row)
	}
	return floats
}

// Time returns a value of a date or time column, in UTC; the zero time where undefined.
func (c Column) Time(row int) time.Time {
	if c.IsNull(row) {
		return time.Time{}
	}
	switch values := c.Values.(type) {
	case *array.Date32:
		return values.Value(row).ToTime()
	case *array.Timestamp:
		return time.UnixMicro(int64(values.Value(row))).UTC()
	}
	return time.Time{}
}

// Text returns a value of any kind in its plain form; "" where undefined.
func (c Column) Text(row int) string {
	if values, ok := c.Values.(*array.String); ok {
		return values.Value(row)
	}
	if c.IsNull(row) {
		return ""
	}
	return string(c.Appender()(nil, row))
}

func (c Column) field() arrow.Field {
	return arrow.Field{
		Name: c.Name, Type: c.Values.DataType(), Nullable: true,
		Metadata: arrow.NewMetadata([]string{"title", "unit", "meaning"}, []string{c.Title, c.Unit, c.Meaning}),
	}
}
