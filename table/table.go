// Package table is the one table model that every output is a view of: Arrow columns that carry their titles, units and
// meanings. Arrays live on the Go heap, so nothing needs releasing.
package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/compute"
)

// Table is a named set of columns of one length.
type Table struct {
	Name    string
	Title   string
	About   string
	Columns []Column
	// Absent says in one line why the table has no rows, when the log lacks what it needs.
	Absent string
}

// New makes a table.
func New(name, title, about string, columns ...Column) *Table {
	return (&Table{Name: name, Title: title, About: about}).Add(columns...)
}

// Add appends columns, and returns the table. Columns of unequal length are a bug, and panic.
func (t *Table) Add(columns ...Column) *Table {
	t.Columns = append(t.Columns, columns...)
	for _, column := range columns {
		if column.Values.Len() != t.Rows() {
			panic(fmt.Sprintf("table: %s.%s has %d rows, not %d", t.Name, column.Name, column.Values.Len(), t.Rows()))
		}
	}
	return t
}

// Rows is the number of rows.
func (t *Table) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Values.Len()
}

// Has reports whether the table has the column.
func (t *Table) Has(name string) bool { return t.Index(name) >= 0 }

// Of returns a key's column.
func (t *Table) Of(key AnyKey) Column { return t.Col(key.Name()) }

// Col returns a column whose name is known only at run time. Asking for one that the table lacks is a bug, and panics.
func (t *Table) Col(name string) Column {
	i := t.Index(name)
	if i < 0 {
		panic("table: " + t.Name + " has no column " + name)
	}
	return t.Columns[i]
}

// Index is the place of a column, or -1.
func (t *Table) Index(name string) int {
	return slices.IndexFunc(t.Columns, func(column Column) bool { return column.Name == name })
}

// Where returns the table with only the rows that keep marks.
func (t *Table) Where(keep []bool) *Table {
	if !slices.Contains(keep, false) {
		return t
	}
	kept, marks := *t, Bool("", "", "", keep).Values
	kept.Columns = Map(t.Columns, func(column Column) Column {
		values, err := compute.FilterArray(context.Background(), column.Values, marks, *compute.DefaultFilterOptions())
		if err != nil { // marks of another length
			panic(fmt.Sprintf("table: %s.%s: %v", t.Name, column.Name, err))
		}
		column.Values = values
		return column
	})
	return &kept
}

// Record returns the table as an Arrow record whose fields carry the titles, units and meanings.
func (t *Table) Record() arrow.RecordBatch {
	schema := arrow.NewSchema(Map(t.Columns, Column.field), nil)
	arrays := Map(t.Columns, func(column Column) arrow.Array { return column.Values })
	return array.NewRecordBatch(schema, arrays, int64(t.Rows()))
}

// Row is one row of a table.
type Row struct {
	Table *Table
	Index int
}

// Row returns one row.
func (t *Table) Row(index int) Row { return Row{t, index} }

// All returns every row.
func (t *Table) All() []Row {
	rows := make([]Row, t.Rows())
	for index := range rows {
		rows[index] = t.Row(index)
	}
	return rows
}

// Has reports whether the row's value is defined.
func (r Row) Has(key AnyKey) bool { return !r.Table.Of(key).IsNull(r.Index) }

// Float returns the row's value as Column.Float does.
func (r Row) Float(key AnyKey) float64 { return r.Table.Of(key).Float(r.Index) }

// Set is the tables of a report, in the order in which they are shown.
type Set []*Table

// Get returns a table by name, or nil.
func (s Set) Get(name string) *Table {
	for _, t := range s {
		if t.Name == name {
			return t
		}
	}
	return nil
}
