package page

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

const (
	mostFiles    = 200
	mostRejected = 50
)

type dataView struct {
	Summary                 namedRow
	Log                     logFacts
	Files, Others, Rejected grid
	Trouble                 []*entry
}

func dataQuality(s *source) dataView {
	files, rejected := s.table(schema.FilesTable), s.table(schema.RejectedTable)
	role, file, rows := schema.Role.In(files), show(files, schema.File, "File"), show(files, schema.FileRows, "Rows")
	attempts := rowsWhere(files, func(row int) bool { return role.At(row) == history.RoleAttempts })
	others := rowsWhere(files, func(row int) bool { return role.At(row) != history.RoleAttempts })
	return dataView{
		Summary: namedRow(s.summary), Log: s.facts(), Trouble: first(s.findings.on(schema.AboutData), mostClosed),
		Files: newGrid(first(attempts, mostFiles), file, show(files, schema.FirstDay, "From"), show(files, schema.LastDay, "To"), rows,
			show(files, schema.Kept, "Kept"), show(files, schema.Superseded, "Superseded"), show(files, schema.Skipped, "Skipped"),
			show(files, schema.Rejected, "Rejected")).outOf(len(attempts), "file", files).sortable(),
		Others: newGrid(first(others, mostFiles), file, show(files, schema.Role, "Taken for"), rows).outOf(len(others), "file", files),
		Rejected: topGrid(rejected, mostRejected,
			show(rejected, schema.File, "File"), show(rejected, schema.Line, "Line").verbatim(), show(rejected, schema.Reason, "Reason")),
	}
}
