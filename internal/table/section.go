package table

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
