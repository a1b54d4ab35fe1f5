package query

import (
	"slices"
	"strings"

	"example.com/pipeline/internal/table"
)

// WithoutStudents returns the sections for the page, which is passed around and so shows no column named student.
func WithoutStudents(sections []table.Section) []table.Section {
	namesStudents := func(name string) bool { return strings.EqualFold(name, "student") }
	return table.Map(sections, func(section table.Section) table.Section {
		if section.Table == nil {
			return section
		}
		shown := *section.Table
		shown.Columns = slices.DeleteFunc(slices.Clone(shown.Columns), func(column table.Column) bool { return namesStudents(column.Name) })
		if len(shown.Columns) == len(section.Table.Columns) {
			return section
		}
		section.Table = &shown
		section.About = strings.TrimSpace(section.About + " Student ids are only in the workbook and in tables/" + section.Name + ".csv.")
		if section.Chart != nil && slices.ContainsFunc(append([]string{section.Chart.X}, section.Chart.Y...), namesStudents) {
			section.Chart = nil
		}
		return section
	})
}
