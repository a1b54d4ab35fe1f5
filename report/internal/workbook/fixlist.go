package workbook

import (
	"fmt"

	"example.com/pipeline/report/internal/fixlist"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// linkedFindings bounds the links, which excelize adds in quadratic time.
const linkedFindings = 500

// addFixList shows the findings in plain words, each task and concept linked to its row on its own sheet.
func (b *book) addFixList(tables table.Set) {
	findings := schema.FindingsTable.In(tables)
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
	linked := items[:min(list.to, linkedFindings)]
	b.linkSubjects(list, linked, schema.Task, schema.TasksTable.In(tables))
	b.linkSubjects(list, linked, schema.Concept, schema.ConceptsTable.In(tables))
}

// linkSubjects links the items that name a row of the table, if it is short enough to have a sheet.
func (b *book) linkSubjects(list *sheet, items []fixlist.Item, id table.Key[string], subjects *table.Table) {
	if subjects.Rows() > b.limits.table {
		return
	}
	rowOf := subjects.Of(id).RowsByText()
	for row, item := range items {
		if target, named := rowOf[id.At(item.Row)]; named {
			b.check(b.file.SetCellHyperLink(list.name, fmt.Sprintf("A%d", row+2), ref(subjects.Name, fmt.Sprintf("A%d", target+2)), "Location"))
		}
	}
}
