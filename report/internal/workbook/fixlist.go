package workbook

import (
	"fmt"
	"slices"

	"example.com/pipeline/report/internal/fixlist"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// linkedFindings bounds the links, which excelize adds in quadratic time.
const linkedFindings = 500

var whatColumn, actionColumn = schema.Subject.Titled("What"), schema.Action.Titled("What to do")

// noFinding is the status of a row that is there only for its notes.
const noFinding = "note only"

// fixListWidths let the text of a finding and the columns to type in share a screen.
var fixListWidths = map[string]int{
	schema.Evidence.Title(): 48, actionColumn.Title(): 36, schema.Owner.Title(): 14, schema.Note.Title(): 36, schema.FixedOn.Title(): 15,
}

const fixListAbout = "What to fix: the new first, then by how many students it affects. Type in Owner, Note and Fixed on, and later reports will show it."

// addFixList shows the findings in plain words, each task and concept linked to its row on its own sheet. Below them come the
// notes that have no finding now. The tables are clipped, but the notes are whole, since they will be read back.
func (b *book) addFixList(tables table.Set, notes *table.Table) {
	findings := schema.FindingsTable.In(tables)
	items := fixlist.Of(findings)
	rows := table.Map(items, func(item fixlist.Item) table.Row { return item.Row })
	found, noted := findings.Of(schema.FindingID).RowsByText(), notes.Of(schema.FindingID).RowsByText()
	for _, row := range notes.All() {
		if _, isFound := found[schema.FindingID.At(row)]; !isFound {
			rows = append(rows, row)
		}
	}
	column := func(build func(name, title, meaning string, values []string) table.Column, key table.AnyKey) table.Column {
		return build(key.Title(), "", "", table.Map(rows, func(row table.Row) string {
			if at, isNoted := noted[schema.FindingID.At(row)]; isNoted && isTyped(key.Title()) {
				row = notes.Row(at)
			}
			switch {
			case row.Table.Has(key.Name()):
				return row.Table.Of(key).Text(row.Index)
			case key.Name() == schema.Status.Name():
				return noFinding
			}
			return ""
		}))
	}
	text := func(key table.AnyKey) table.Column { return column(table.Text, key) }
	number := func(key table.AnyKey) table.Column { return column(table.Label, key) }
	list := b.addSheets(fixListSheet, table.New(fixListSheet, fixListSheet, fixListAbout,
		text(whatColumn), text(schema.Kind), text(schema.Status), text(schema.Evidence), text(actionColumn),
		text(schema.Owner), text(schema.Note), text(schema.FixedOn),
		text(schema.Severity), number(schema.Students), number(schema.Level), number(schema.Phase), text(schema.Acknowledged), text(schema.FindingID),
	))
	linked := items[:min(list.to, len(items), linkedFindings)]
	b.linkSubjects(list, linked, schema.Task, schema.TasksTable.In(tables))
	b.linkSubjects(list, linked, schema.Concept, schema.ConceptsTable.In(tables))
}

func isTyped(header string) bool {
	return slices.ContainsFunc(typedColumns, func(key table.AnyKey) bool { return key.Title() == header })
}

// formatFixList gives the findings' text and the columns to type in their widths, and the latter their look. That is the
// whole column's, so that what is typed into an empty cell or a new row also stays text, or becomes a date.
func (b *book) formatFixList(s *sheet) {
	for i, column := range s.table.Columns {
		if width, isSet := fixListWidths[column.Name]; isSet {
			s.layouts[i].width, s.layouts[i].wrap = width, true
		}
		if isTyped(column.Name) {
			s.layouts[i].typed = true
			if column.Name == schema.FixedOn.Title() {
				s.layouts[i].format = dateFormat
			}
			b.check(b.file.SetColStyle(s.name, columnLetter(i), b.style(s.layouts[i].look)))
		}
	}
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
