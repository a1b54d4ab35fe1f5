package findings

import (
	"fmt"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Rejected rows are more than a trifle from one in so many.
const rowsPerRejection = 1000

// filesSoFar lists those of some files that had arrived by the end of the period.
func (s *survey) filesSoFar(wanted func(history.File) bool) []history.File {
	return table.Filter(s.log.Files, func(file history.File) bool {
		return wanted(file) && (s.log.Period.Until == nil || file.Role != history.RoleAttempts || file.Dated && file.LastDay <= s.asOf)
	})
}

func fileName(file history.File) string { return file.Name }

// emptyExport reports a last export with a header and no rows, which leaves the report on the week before. Such
// an export has no date, and is taken to be later than any period that has an end.
func (s *survey) emptyExport() []finding {
	files := table.Filter(s.log.Files, func(file history.File) bool { return file.Role == history.RoleAttempts })
	if s.log.Period.Until != nil || len(files) == 0 || files[len(files)-1].Rows > 0 {
		return nil
	}
	return []finding{{
		subject: aboutData("empty export"), severity: schema.Medium, students: s.allStudents,
		evidence: fmt.Sprintf("The last export, %s, has no rows.", files[len(files)-1].Name),
		action:   "Check that the export job works; if nobody practised, there is nothing to do.",
	}}
}

// cutFiles reports the files that may have been copied while they were being written.
func (s *survey) cutFiles() []finding {
	files := s.filesSoFar(func(file history.File) bool { return file.MayBeCut })
	if len(files) == 0 {
		return nil
	}
	return []finding{{
		subject: aboutData("cut file"), version: len(files), severity: schema.Medium, students: s.allStudents,
		evidence: fmt.Sprintf("The last row of %s has no line end, unlike those of the other files, so it may have been cut off.", series(files, fileName)),
		action:   "Export it again. If it is whole, end its last line.",
	}}
}

// rejectedRows is new whenever more rows are rejected than in the exports of a week earlier.
func (s *survey) rejectedRows() []finding {
	unread := map[string]int{}
	for _, row := range s.log.Rejected {
		if row.Reason == history.HeldBack {
			unread[row.File]--
		}
	}
	for _, file := range s.log.Files {
		unread[file.Name] += file.Rejected
	}
	files := s.filesSoFar(func(file history.File) bool { return unread[file.Name] > 0 })
	if len(files) == 0 {
		return nil
	}
	var rejected, rows int
	worst := files[0]
	for _, file := range files {
		rejected, rows = rejected+unread[file.Name], rows+file.Rows
		if unread[file.Name] >= unread[worst.Name] {
			worst = file
		}
	}
	where := fmt.Sprintf("%s of the %s in %s could not be read", count(rejected), plural(rows, "row"), worst.Name)
	if len(files) > 1 {
		where = fmt.Sprintf("%s in %s could not be read, %s of them in %s",
			plural(rejected, "row"), plural(len(files), "file"), count(unread[worst.Name]), worst.Name)
	}
	f := finding{
		subject: aboutData("rejected rows"), version: rejected, severity: schema.Low, evidence: where + ".",
		students: min(rejected, s.allStudents), // each row may be another's
		action:   "The rejected table gives each row's line and reason; mend the export, or the setting that it names.",
	}
	if rowsPerRejection*rejected >= rows {
		f.severity = schema.Medium
	}
	return []finding{f}
}

// heldBackRows names the isolated rows after the body of the log.
func (s *survey) heldBackRows() []finding {
	arrived := map[string]bool{}
	for _, file := range s.filesSoFar(func(file history.File) bool { return file.Rejected > 0 }) {
		arrived[file.Name] = true
	}
	rows := table.Filter(s.log.Rejected, func(row history.Rejection) bool { return row.Reason == history.HeldBack && arrived[row.File] })
	if len(rows) == 0 {
		return nil
	}
	lines := series(rows, func(row history.Rejection) string { return fmt.Sprintf("line %d of %s", row.Line, row.File) })
	return []finding{{
		subject: aboutData("held-back rows"), version: len(rows), severity: schema.Medium, students: min(len(rows), s.allStudents),
		evidence: fmt.Sprintf("The report holds back %s dated a week or more after the rest of the log: %s.", plural(len(rows), "row"), lines),
		action:   "Look for a device whose clock is wrong. If the dates are right, set latest_date to let them in.",
	}}
}

// withdrawnRows is new whenever more rows are withdrawn. That takes a newer export, so a log of an earlier week has none of
// the rows that the export of this week withdrew.
func (s *survey) withdrawnRows() []finding {
	files := s.filesSoFar(func(file history.File) bool {
		return file.Withdrawn > 0 && (s.log.Period.Until == nil || file.LastDay < s.asOf)
	})
	rows := 0
	for _, file := range files {
		rows += file.Withdrawn
	}
	if rows == 0 {
		return nil
	}
	return []finding{{
		subject: aboutData("withdrawn rows"), version: rows, severity: schema.Low, students: s.studentsBehind(float64(rows)),
		evidence: fmt.Sprintf("A newer export repeats the rest of %s but lacks %s, which the report takes as withdrawn and leaves out.",
			series(files, fileName), plural(rows, "row")),
		action: "If attempts were deleted or rewritten at the source, there is nothing to do. If not, export the newer file again.",
	}}
}
