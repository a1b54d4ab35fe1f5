package decode

import "example.com/pipeline/ingest/internal/layout"

// fate is what becomes of a row. Where several apply the greatest wins, so a row that is no answer is never rejected.
type fate uint8

const (
	kept fate = iota
	heldBack
	lateStart
	earlyStart
	unreadStart
	unknownZone
	noStart
	cutStart
	noTask
	noStudent
	outOfScale
	unknownOutcome
	skipped
	noOutcome
	fateCount
)

func (d *decoder) befall(row int, f fate) { d.fates[row] = max(d.fates[row], f) }

// fault is why a row is rejected, said of the column that fills the role.
type fault struct {
	role            layout.Role
	problem, remedy string
}

var faults = [fateCount]fault{
	unknownOutcome: {layout.Solved, "is not a known outcome", "List the word in solved_words, unsolved_words or skipped_words."},
	outOfScale: {layout.Solved, "is a score outside 0 to full marks", "Set pass_mark to the least score that counts as solved, name the column of " +
		"each row's full marks with --column max_score=NAME, or list a code for no answer in skipped_words."},
	unknownZone: {layout.Zone, "is not a known zone", `Set source_time_zone to the zone that is meant, such as "America/Chicago".`},
	noStudent:   {layout.Student, "is empty", "If another column holds the student, name it with --column student=NAME."},
	noTask:      {layout.Task, "is empty", "If another column holds the task, name it with --column task=NAME."},
	noStart:     {layout.Start, "is empty", "If another column holds the date, name it with --column start=NAME."},
	cutStart:    {layout.Start, "is cut off by the end of the file", "If it was still being written, run again."},
	unreadStart: {layout.Start, "is not a date in the file's format", `Set date_format, such as "day-first" or "%d.%m.%Y %H:%M".`},
	earlyStart: {layout.Start, "is a stray date, too early", `If the date is right, set earliest_date; for Excel's day numbers, date_format = "excel"; ` +
		`if the column holds no dates, --column start="".`},
	lateStart: {layout.Start, "is a stray date, too late", "If the date is right, set latest_date."},
}
