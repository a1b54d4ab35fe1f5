package table

import (
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Section is a user's own part of the report: the result of their SQL, or why there is none.
type Section struct {
	Name  string
	Title string
	About string
	Chart *Chart // nil without a chart
	Table *Table // nil if Error is set
	Error string
}

// ChartKind is the form of a section's chart.
type ChartKind string

// The charts that a section can ask for.
const (
	LineChart    ChartKind = "line"
	BarChart     ChartKind = "bar"
	ScatterChart ChartKind = "scatter"
)

// Chart names the columns to draw. They exist in the section's table, and every Y is numeric.
type Chart struct {
	Kind ChartKind
	X    string
	Y    []string
}

// FromQuery makes a column of a query's result. A name that ends in _ratio shows as a percentage, and NaN and infinities,
// also of dates, are undefined, as in the built-in tables.
func FromQuery(name string, values arrow.Array) Column {
	column := FromArray(name, name, "", values)
	switch values := values.(type) {
	case *array.Float64:
		if strings.HasSuffix(name, "_ratio") {
			return Ratio(name, name, "", column.Floats())
		}
		return Number(name, name, "", column.Floats())
	case *array.Date32:
		column.Values = finite(values, values.Values(), math.MaxInt32)
	case *array.Timestamp:
		column.Values = finite(values, values.Values(), math.MaxInt64)
	}
	return column
}

// finite is a copy of the column with nulls where DuckDB has put ±infinity.
func finite[T arrow.Date32 | arrow.Timestamp](column arrow.Array, values []T, infinity T) arrow.Array {
	values = slices.Clone(values)
	for row := range values {
		if column.IsNull(row) {
			values[row] = infinity
		}
	}
	return array.MakeFromData(Wrap(column.DataType(), values, func(value T) bool { return -infinity < value && value < infinity }))
}
