package workbook

import "example.com/pipeline/table"

// addColumnGuide adds the sheet that explains every column.
func (b *book) addColumnGuide(tables table.Set) {
	var tableNames, names, titles, units, meanings []string
	for _, t := range tables {
		for _, column := range t.Columns {
			tableNames, names = append(tableNames, t.Name), append(names, column.Name)
			titles, units, meanings = append(titles, column.Title), append(units, column.Unit), append(meanings, column.Meaning)
		}
	}
	b.addSheets(columnsSheet, table.New(columnsSheet, columnsSheet, "What every column means. An empty cell is an undefined figure, not a zero.",
		table.Text("Table", "", "", tableNames), table.Text("Column", "", "", names), table.Text("Title", "", "", titles),
		table.Text("Unit", "", "", units), table.Text("Meaning", "", "", meanings),
	))
}
