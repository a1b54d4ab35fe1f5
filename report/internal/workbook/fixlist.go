package workbook

import (
	"fmt"

	"example.com/pipeline/report/internal/fixlist"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// linkedFindings bounds the links, which excelize adds in quadratic time.
const linkedFindings = 500

// addFixList shows the findings in plain words, each task linked to its row among the tasks.
func (b *book) addFixList(tables table.Set) {
	findings, tasks := schema.FindingsTable.In(tables), schema.TasksTable.In(tables)
	items := fixlist.Of(findings)
	cells := func(key table.AnyKey) []string {
		column := findings.Of(key)
		return table.Map(items, func(item fixlist.Item) string { return column.Text(item.Index) })
	}
	text := func(key table.AnyKey) table.Column { return table.Text(key.Title(), "", "", cells(key)) }
	number := func(key table.AnyKey) table.Column { return table.Label(key.Title(), "", "", cells(key)) }
	list := b.addSheets(fixListSheet, table.New(findings.Name, fixListSheet, "What to fix: the new first, then by how many students it affects.",
		text(schema.Subject.Titled("What")), number(schema.Level), number(schema.Phase), text(schema.Status), text(schema.Kind), text(schema.Severity),
		number(schema.Students), text(schema.Evidence), text(schema.Action.Titled("What to do")), text(schema.Acknowledged),
	))
	if tasks.Rows() > b.limits.table {
		return
	}
	ids, rowOf := tasks.Of(schema.Task), make(map[string]int, tasks.Rows())
	for row := range tasks.Rows() {
		rowOf[ids.Text(row)] = row
	}
	for row := range min(list.to, linkedFindings) {
		if target, ofTask := rowOf[schema.Task.At(items[row].Row)]; ofTask {
			b.check(b.file.SetCellHyperLink(list.name, fmt.Sprintf("A%d", row+2), ref(tasks.Name, fmt.Sprintf("A%d", target+2)), "Location"))
		}
	}
}
