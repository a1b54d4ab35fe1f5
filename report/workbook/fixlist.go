package workbook

import (
	"fmt"

	"example.com/pipeline/report/fixlist"
	"example.com/pipeline/table"
)

// linkedFindings bounds the links, which excelize adds in quadratic time.
const linkedFindings = 500

// addFixList shows the findings in plain words, each task linked to its row among the tasks.
func (b *book) addFixList(tables table.Set) {
	findings, tasks := tables.Get("findings"), tables.Get("tasks")
	items := fixlist.Of(findings)
	cells := func(name string) []string {
		return table.Map(items, func(item fixlist.Item) string { return findings.Col(name).Text(item.Row) })
	}
	text := func(name, title string) table.Column { return table.Text(title, "", "", cells(name)) }
	number := func(name, title string) table.Column { return table.Label(title, "", "", cells(name)) }
	list := b.addSheets(fixListSheet, table.New("findings", fixListSheet, "What to fix: the new first, then by how many students it affects.",
		table.Text("What", "", "", table.Map(items, func(item fixlist.Item) string { return item.Subject })),
		number("level", "Level"), number("phase", "Phase"), text("status", "Status"), text("kind", "Kind"), text("severity", "Severity"),
		number("students", "Students"), text("evidence", "Evidence"), text("action", "What to do"), text("acknowledged", "Acknowledged"),
	))
	if tasks.Rows() > b.limits.table {
		return
	}
	ids, rowOf := tasks.Col("task"), make(map[string]int, tasks.Rows())
	for row := range tasks.Rows() {
		rowOf[ids.Text(row)] = row
	}
	for row := range min(list.to, linkedFindings) {
		if target, ofTask := rowOf[findings.Col("task").Text(items[row].Row)]; ofTask {
			b.check(b.file.SetCellHyperLink(list.name, fmt.Sprintf("A%d", row+2), ref(tasks.Name, fmt.Sprintf("A%d", target+2)), "Location"))
		}
	}
}
