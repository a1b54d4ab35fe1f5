package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Files accounts for every row of every input.
func (s *Source) Files() *table.Table {
	type file = history.File
	text := func(name, title, meaning string, value func(file) string) table.Column {
		return table.Text(name, title, meaning, table.Map(s.log.Files, value))
	}
	count := func(name, title, meaning string, value func(file) int) table.Column {
		return table.Integer(name, title, meaning, table.Map(s.log.Files, func(f file) int {
			if f.Role == history.RoleUnused {
				return table.Missing
			}
			return value(f)
		}))
	}
	day := func(name, title, meaning string, value func(file) arrow.Date32) table.Column {
		return table.Date(name, title, meaning, table.Map(s.log.Files, func(f file) arrow.Date32 {
			if !f.Dated {
				return table.Missing
			}
			return value(f)
		}))
	}
	return table.New("files", "Files", "Every file that was found. Its rows are the kept, superseded, skipped and rejected ones.",
		text("file", "File", "The file's path within the exports.", func(f file) string { return f.Name }),
		text("role", "Role", "What the file was taken for. An unused file is not read.", func(f file) string { return string(f.Role) }),
		count("rows", "Rows", "Rows read from the file.", func(f file) int { return f.Rows }),
		count("kept", "Kept", "Rows that the report uses.", func(f file) int { return f.Kept }),
		count("superseded", "Superseded", supersededMeaning, func(f file) int { return f.Superseded }),
		count("skipped", "Skipped", skippedMeaning, func(f file) int { return f.Skipped }),
		count("rejected", "Rejected", rejectedMeaning, func(f file) int { return f.Rejected }),
		text("export", "Export", "The export that the file is part of.", func(f file) string { return f.Export }),
		text("layout", "Layout", "How the file's columns were recognised.", func(f file) string { return f.Layout }),
		text("columns", "Columns", "Which column fills which role.", func(f file) string { return f.Columns }),
		text("date_format", "Date format", "How the file writes its dates.", func(f file) string { return f.DateFormat }),
		day("first_day", "First day", "The day of the file's first attempt.", func(f file) arrow.Date32 { return f.FirstDay }),
		day("last_day", "Last day", "The day of the file's last attempt.", func(f file) arrow.Date32 { return f.LastDay }),
		count("lost_times", "Lost times", lostTimesMeaning, func(f file) int { return f.LostTimes }),
		count("lost_ends", "Lost ends", "Attempts that were read without their end, which was unusable.", func(f file) int { return f.LostEnds }),
	)
}

const (
	supersededMeaning = "Rows that a later row for the same attempt replaces."
	skippedMeaning    = "Rows that are not attempts, such as a task that was only opened, or that the settings leave out."
	rejectedMeaning   = "Rows that could not be read."
	lostTimesMeaning  = "Attempts that were read without their solving time, which was missing or unusable."
)

// Rejected lists the rows that could not be read.
func (s *Source) Rejected() *table.Table {
	rows := s.log.Rejected
	return table.New("rejected", "Rejected rows", rejectedMeaning,
		table.Text("file", "File", "The file that holds the row.", table.Map(rows, func(r history.Rejection) string { return r.File })),
		table.Integer("line", "Line", "The row's line in that file.", table.Map(rows, func(r history.Rejection) int { return r.Line })),
		table.Text("reason", "Reason", "What is wrong with the row.", table.Map(rows, func(r history.Rejection) string { return r.Reason })),
	)
}
