package page

const (
	mostFiles    = 200
	mostRejected = 50
)

type dataView struct {
	Summary                 record
	Files, Others, Rejected grid
	Trouble                 []*entry
}

func dataQuality(s *source) dataView {
	files, rejected := s.table("files"), s.table("rejected")
	role, file, rows := files.Col("role"), show(files, "file", "File"), show(files, "rows", "Rows")
	attempts := rowsWhere(files, func(row int) bool { return role.Text(row) == "attempts" })
	others := rowsWhere(files, func(row int) bool { return role.Text(row) != "attempts" })
	return dataView{
		Summary: s.summary, Trouble: first(s.findings.onData(), mostClosed),
		Files: newGrid(first(attempts, mostFiles), file, show(files, "first_day", "From"), show(files, "last_day", "To"), rows,
			show(files, "kept", "Kept"), show(files, "superseded", "Superseded"), show(files, "skipped", "Skipped"),
			show(files, "rejected", "Rejected")).outOf(len(attempts), "file", files).sortable(),
		Others: newGrid(first(others, mostFiles), file, showColumn(role, "Taken for"), rows).outOf(len(others), "file", files),
		Rejected: topGrid(rejected, mostRejected,
			show(rejected, "file", "File"), show(rejected, "line", "Line").verbatim(), show(rejected, "reason", "Reason")),
	}
}
