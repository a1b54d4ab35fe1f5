package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// filesTable accounts for every row of every input.
func (s *source) filesTable() *table.Table {
	type file = history.File
	texts := func(value func(file) string) []string { return table.Map(s.log.Files, value) }
	counts := func(value func(file) int) []int {
		return mapWhere(s.log.Files, func(f file) bool { return f.Role != history.RoleUnused }, value)
	}
	days := func(value func(file) arrow.Date32) []arrow.Date32 {
		return mapWhere(s.log.Files, func(f file) bool { return f.Dated }, value)
	}
	return schema.FilesTable.New(
		schema.File.With(texts(func(f file) string { return f.Name })),
		schema.Role.With(table.Map(s.log.Files, func(f file) history.FileRole { return f.Role })),
		schema.FileRows.With(counts(func(f file) int { return f.Rows })),
		schema.Kept.With(counts(func(f file) int { return f.Kept })),
		schema.Superseded.Titled("Superseded").With(counts(func(f file) int { return f.Superseded })),
		schema.Skipped.Titled("Skipped").With(counts(func(f file) int { return f.Skipped })),
		schema.Rejected.Titled("Rejected").With(counts(func(f file) int { return f.Rejected })),
		table.Text("export", "Export", "The export that the file is part of.", texts(func(f file) string { return f.Export })),
		schema.Layout.With(texts(func(f file) string { return f.Layout })),
		schema.FileColumns.With(texts(func(f file) string { return f.Columns })),
		schema.DateFormat.With(texts(func(f file) string { return f.DateFormat })),
		schema.FirstDay.Means("The day of the file's first attempt.").With(days(func(f file) arrow.Date32 { return f.FirstDay })),
		schema.LastDay.With(days(func(f file) arrow.Date32 { return f.LastDay })),
		table.Integer("lost_times", "Lost times", lostTimesMeaning, counts(func(f file) int { return f.LostTimes })),
		table.Integer("lost_ends", "Lost ends", "Attempts that were read without their end, which was unusable.", counts(func(f file) int { return f.LostEnds })),
		schema.Withdrawn.Titled("Withdrawn").With(counts(func(f file) int { return f.Withdrawn })),
		schema.PartialCredit.With(counts(func(f file) int { return f.Partial })),
	)
}

const lostTimesMeaning = "Attempts that were read without their solving time, which was missing or unusable."

// rejectedTable lists the rows that could not be read.
func (s *source) rejectedTable() *table.Table {
	rows := s.log.Rejected
	return schema.RejectedTable.New(
		schema.File.Means("The file that holds the row.").With(table.Map(rows, func(r history.Rejection) string { return r.File })),
		schema.Line.With(table.Map(rows, func(r history.Rejection) int { return r.Line })),
		schema.Reason.With(table.Map(rows, func(r history.Rejection) string { return r.Reason })),
	)
}
