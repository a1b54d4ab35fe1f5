package page

const (
	mostFiles    = 200
	mostRejected = 50
)

type dataView struct {
	Summary         record
	Files, Rejected grid
}

func dataQuality(s *source) dataView {
	files, rejected := s.table("files"), s.table("rejected")
	return dataView{
		Summary: s.summary,
		Files: topGrid(files, mostFiles, show(files, "file", "File"), show(files, "role", "Taken for"),
			show(files, "first_day", "From"), show(files, "last_day", "To"), show(files, "rows", "Rows"), show(files, "kept", "Kept"),
			show(files, "superseded", "Superseded"), show(files, "skipped", "Skipped"), show(files, "rejected", "Rejected")).sortable(),
		Rejected: topGrid(rejected, mostRejected,
			show(rejected, "file", "File"), show(rejected, "line", "Line").verbatim(), show(rejected, "reason", "Reason")),
	}
}
