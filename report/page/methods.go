package page

import "example.com/pipeline/table"

type methodsView struct {
	Version          string
	Summary          record
	Inputs, Settings grid
	Tables           table.Set
}

func methods(s *source) methodsView {
	files, settings := s.table("files"), s.table("settings")
	// Weekly exports are mostly read alike, so one file stands for all with the same columns.
	alike := groupBy(files, "columns")
	var examples []int
	for _, columns := range first(alike.keys, mostFiles) {
		if rows := alike.rows[columns]; columns != "" {
			examples = append(examples, rows[0])
		}
	}
	file := show(files, "file", "File").with(func(c *cell, row int) {
		if others := len(alike.rows[files.Col("columns").Text(row)]) - 1; others > 0 {
			c.aside = "and " + counted(others, "other")
		}
	})
	return methodsView{
		Version: s.report.Version, Summary: s.summary, Tables: s.report.Tables,
		Inputs: newGrid(examples, file, show(files, "layout", "Layout"), show(files, "columns", "Columns"), show(files, "date_format", "Dates")),
		Settings: newGrid(rowsWhere(settings, func(row int) bool { return record{settings, row}.Has("value") }),
			show(settings, "setting", "Setting"), show(settings, "value", "Value")),
	}
}
