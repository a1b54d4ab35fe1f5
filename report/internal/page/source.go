package page

import (
	"math"
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// source is what the sections draw on. It is not changed once made, so they can share it.
type source struct {
	report   Report
	summary  table.Row
	findings findingLists
	tasks    taskList
	concepts conceptList
	shading  shading
}

func newSource(report Report) *source {
	s := &source{report: report}
	s.summary = s.table(schema.SummaryTable).Row(0)
	s.shading = newShading(s.summary.Float(schema.MedianTime))
	s.findings = newFindingLists(s.table(schema.FindingsTable))
	if !s.facts().Dated {
		s.findings.forgetNew()
	}
	s.tasks, s.concepts = newTaskList(s), newConceptList(s)
	s.findings.link(s)
	return s
}

func (s *source) table(id table.ID) *table.Table { return id.In(s.report.Tables) }

// retries reports whether students try tasks again so often that success by attempt tells only a part.
func (s *source) retries() bool { return schema.ShowsRetries(s.report.Tables) }

// namedRow is a row as templates read it. They are not compiled, so a test checks the names in them.
type namedRow table.Row

func (r namedRow) Has(column string) bool    { return !r.Table.Col(column).IsNull(r.Index) }
func (r namedRow) Text(column string) string { return r.Table.Col(column).Text(r.Index) }
func (r namedRow) Int(column string) int     { return table.IntegerKey(column, "", "").At(table.Row(r)) }
func (r namedRow) Show(column string) string { return format(r.Table.Col(column), r.Index) }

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

func groupBy(t *table.Table, key table.AnyKey) grouping {
	g, by := grouping{table: t, rows: map[string][]int{}}, t.Of(key)
	for row := range t.Rows() {
		text := by.Text(row)
		if g.rows[text] == nil {
			g.keys = append(g.keys, text)
		}
		g.rows[text] = append(g.rows[text], row)
	}
	return g
}

// floats returns a column's values in the rows of one group.
func (g grouping) floats(group string, key table.AnyKey) []float64 {
	return table.Map(g.rows[group], g.table.Of(key).Float)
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

// listsStudents is false where the workbook has no students to point to.
func (s *source) listsStudents() bool { return s.table(schema.StudentsTable).Rows() > 0 }
