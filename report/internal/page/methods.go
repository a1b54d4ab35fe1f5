package page

import (
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type methodsView struct {
	Version          string
	Summary          namedRow
	Inputs, Settings grid
	Tables           table.Set
	Log              logFacts
}

func methods(s *source) methodsView {
	files := s.table(schema.FilesTable)
	// Weekly exports are mostly read alike, so one file stands for all with the same columns.
	alike := groupBy(files, schema.FileColumns)
	var examples []int
	for _, columns := range first(alike.keys, mostFiles) {
		if rows := alike.rows[columns]; columns != "" {
			examples = append(examples, rows[0])
		}
	}
	file := show(files, schema.File, "File").with(func(c *cell, row int) {
		if others := len(alike.rows[files.Of(schema.FileColumns).Text(row)]) - 1; others > 0 {
			c.aside = "and " + counted(others, "other")
		}
	})
	return methodsView{
		Version: s.report.Version, Summary: namedRow(s.summary), Tables: s.report.Tables, Log: s.facts(),
		Inputs:   newGrid(examples, file, show(files, schema.Layout, "Layout"), show(files, schema.FileColumns, "Columns"), show(files, schema.DateFormat, "Dates")),
		Settings: settingsGrid(s.table(schema.SettingsTable)),
	}
}

// settingsGrid is empty where the caller has no table of settings.
func settingsGrid(t *table.Table) grid {
	if t == nil {
		return grid{}
	}
	set := rowsWhere(t, func(row int) bool { return t.Row(row).Has(schema.SettingValue) })
	return newGrid(set, show(t, schema.Setting, "Setting"), show(t, schema.SettingValue, "Value"))
}
