package query

import (
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// examinedRows covers all that the page shows or draws of a section.
const examinedRows = 2000

var (
	// A join that returns the column twice calls the second student_1.
	studentColumn = regexp.MustCompile(`(?i)^(student|user)(_?id)?(_\d+)?$`)
	quoted        = regexp.MustCompile(`['"].*['"]`)
)

// WithoutStudents returns the sections for the page, which is passed around and so shows no student ids.
func WithoutStudents(sections []table.Section, tables table.Set) []table.Section {
	return table.Map(sections, func(section table.Section) table.Section {
		if section.Table == nil {
			section.Error = withoutValues(section.Error)
			return section
		}
		shown := *section.Table
		shown.Columns = slices.DeleteFunc(slices.Clone(shown.Columns), func(column table.Column) bool {
			return studentColumn.MatchString(column.Name) || holdsStudents(column, tables)
		})
		if len(shown.Columns) == len(section.Table.Columns) {
			return section
		}
		section.Table = &shown
		section.About = strings.TrimSpace(section.About + " Student ids are only in the workbook and in tables/" + section.Name + ".csv.")
		hidden := func(name string) bool { return !shown.Has(name) }
		if chart := section.Chart; chart != nil && (hidden(chart.X) || slices.ContainsFunc(chart.Y, hidden)) {
			section.Chart = nil
		}
		return section
	})
}

// withoutValues takes out of an error the value that DuckDB stumbled on.
func withoutValues(message string) string {
	if !strings.HasPrefix(message, "Conversion Error") && !strings.HasPrefix(message, "Invalid Input Error") {
		return message
	}
	message, _, _ = strings.Cut(message, "\n")
	return quoted.ReplaceAllString(message, "'…'")
}

// holdsStudents reports whether most of a column's distinct texts are student ids. A number or a task's id proves nothing,
// since students may have the same.
func holdsStudents(column table.Column, tables table.Set) bool {
	if column.Kind != table.KindText {
		return false
	}
	texts := map[string]bool{}
	for row := range min(column.Values.Len(), examinedRows) {
		if text := column.Text(row); strings.Trim(text, "0123456789") != "" {
			texts[text] = true
		}
	}
	found := func(ids table.Column) (count int) {
		for row := range ids.Values.Len() {
			if texts[ids.Text(row)] {
				count++
			}
		}
		return count
	}
	tasks, students := schema.TasksTable.In(tables).Of(schema.Task), schema.StudentsTable.In(tables).Of(schema.Student)
	return found(tasks) < len(texts) && 2*found(students) > len(texts)
}
