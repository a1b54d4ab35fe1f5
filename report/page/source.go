package page

import (
	"cmp"
	"math"
	"slices"

	"example.com/pipeline/table"
)

// source is what the sections draw on. It is not changed once made, so they can share it.
type source struct {
	report   Report
	summary  record
	findings findingLists
	tasks    taskList
	shading  shading
}

func newSource(report Report) *source {
	s := &source{report: report}
	s.summary = record{s.table("summary"), 0}
	s.shading = newShading(s.summary.Float("median_time"))
	s.findings = newFindingLists(s.table("findings"))
	s.tasks = newTaskList(s)
	s.findings.link(s)
	return s
}

// table returns a built-in table. All of them always exist, so a missing one is a bug.
func (s *source) table(name string) *table.Table {
	t := s.report.Tables.Get(name)
	if t == nil {
		panic("page: there is no table " + name)
	}
	return t
}

// retries reports whether students try tasks again so often that success by attempt tells only a part.
func (s *source) retries() bool { return s.report.Tables.ShowsRetries() }

// record is one row of a table, as templates read it.
type record struct {
	table *table.Table
	row   int
}

func records(t *table.Table, rows []int) []record {
	return table.Map(rows, func(row int) record { return record{t, row} })
}

func (r record) Has(column string) bool      { return !r.table.Col(column).IsNull(r.row) }
func (r record) Text(column string) string   { return r.table.Col(column).Text(r.row) }
func (r record) Int(column string) int       { return r.table.Col(column).Int(r.row) }
func (r record) Float(column string) float64 { return r.table.Col(column).Float(r.row) }

// Show returns a value as a reader would write it.
func (r record) Show(column string) string { return format(r.table.Col(column), r.row) }

func allRows(t *table.Table) []int {
	rows := make([]int, t.Rows())
	for row := range rows {
		rows[row] = row
	}
	return rows
}

func rowsWhere(t *table.Table, keep func(row int) bool) []int {
	return slices.DeleteFunc(allRows(t), func(row int) bool { return !keep(row) })
}

// grouping is a table's rows by their text in one column. keys are in the order in which they first appear.
type grouping struct {
	table *table.Table
	keys  []string
	rows  map[string][]int
}

func groupBy(t *table.Table, column string) grouping {
	g, by := grouping{table: t, rows: map[string][]int{}}, t.Col(column)
	for row := range t.Rows() {
		key := by.Text(row)
		if g.rows[key] == nil {
			g.keys = append(g.keys, key)
		}
		g.rows[key] = append(g.rows[key], row)
	}
	return g
}

// floats returns a column's values in the rows of one key.
func (g grouping) floats(key, column string) []float64 {
	return table.Map(g.rows[key], g.table.Col(column).Float)
}

// highest returns at most n of the rows, those with the highest values first. Undefined values are left out.
func highest(column table.Column, rows []int, n int) []int {
	values := column.Floats()
	order := func(a, b int) int { return cmp.Or(cmp.Compare(values[b], values[a]), a-b) }
	var top []int
	for _, row := range rows {
		if !math.IsNaN(values[row]) && (len(top) < n || order(row, top[n-1]) < 0) {
			place, _ := slices.BinarySearchFunc(top, row, order)
			top = first(slices.Insert(top, place, row), n)
		}
	}
	return top
}

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// span returns the least and the greatest defined value; without any, the least is the greater.
func span(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if !math.IsNaN(value) {
			low, high = min(low, value), max(high, value)
		}
	}
	return low, high
}
