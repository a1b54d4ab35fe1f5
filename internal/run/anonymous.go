package run

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// withoutStudents empties the students table. Rows without their ids would still tell who is who in a small class.
func withoutStudents(tables table.Set) table.Set {
	students := schema.StudentsTable.In(tables)
	emptied := *students.Where(make([]bool, students.Rows()))
	emptied.Absent = "The setting student_ids = false leaves the students out."
	tables = slices.Clone(tables)
	tables[slices.Index(tables, students)] = &emptied
	return tables
}

// withoutEmptied makes an error of each section that had no column but students' ids, since a file needs one.
func withoutEmptied(censored []table.Section) []table.Section {
	return table.Map(censored, func(section table.Section) table.Section {
		if section.Table != nil && len(section.Table.Columns) == 0 {
			section.Table, section.Error = nil, "it holds only student ids, which the setting student_ids = false leaves out"
		}
		return section
	})
}
