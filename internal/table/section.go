package table

import (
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

// FromQuery makes a column of a query's result. A name that ends in _ratio shows as a percentage, and NaN is undefined,
// as in the built-in tables.
func FromQuery(name string, values arrow.Array) Column {
	_, isFloat := values.(*array.Float64)
	column := FromArray(name, name, "", values)
	if !isFloat {
		return column
	}
	if strings.HasSuffix(name, "_ratio") {
		return Ratio(name, name, "", column.Floats())
	}
	return Number(name, name, "", column.Floats())
}
