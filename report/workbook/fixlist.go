package workbook

import (
	"fmt"

	"example.com/pipeline/internal/table"
)

// linkedFindings bounds the links, which excelize adds in quadratic time.
const linkedFindings = 500

// addFixList shows the findings in plain words, each task linked to its row among the tasks.
func (b *book) addFixList(tables table.Set) {
	findings, tasks := tables.Get("findings"), tables.Get("tasks")
	titled := func(name, title string) table.Column {
		column := findings.Col(name)
		column.Name = title
		return column
	}
	list := b.addSheets(fixListSheet, table.New("findings", fixListSheet, "What to fix, by how many students it affects.",
		titled("name", "Name"), titled("level", "Level"), titled("status", "Status"), titled("kind", "Kind"),
		titled("students", "Students"), titled("evidence", "Evidence"), titled("action", "What to do"),
		titled("acknowledged", "Acknowledged"),
	))
	if tasks.Rows() > b.limits.table {
		return
	}
	ids, rowOf := tasks.Col("task"), make(map[string]int, tasks.Rows())
	for row := range tasks.Rows() {
		rowOf[ids.Text(row)] = row
	}
	for row := range min(list.to, linkedFindings) {
		if target, ofTask := rowOf[findings.Col("task").Text(row)]; ofTask {
			b.check(b.file.SetCellHyperLink(list.name, fmt.Sprintf("A%d", row+2), ref(tasks.Name, fmt.Sprintf("A%d", target+2)), "Location"))
		}
	}
}
