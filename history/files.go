package history

import (
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
)

// FileRole is what a file was taken for.
type FileRole string

// The roles of a file.
const (
	RoleAttempts  FileRole = "attempts"
	RoleCatalogue FileRole = "catalogue"
	RoleUnused    FileRole = "unused"
)

// File accounts for one input: Rows = Kept + Superseded + Skipped + Rejected. An unused file is not parsed and has no counts.
type File struct {
	// Name is the path from the PATH argument down, so that it is the same wherever the exports lie. Where that may hold
	// a student's id, it is like "(file 7)".
	Name string
	Role FileRole
	// Export names the export that the file is part of.
	Export                                    string
	Rows, Kept, Superseded, Skipped, Rejected int
	// Withdrawn counts the superseded rows that a newer export should have repeated but lacks, and Partial the kept ones
	// with some credit but too little to count as solved.
	Withdrawn, Partial int
	// MayBeCut is whether its last row lacks the line end that the other files have.
	MayBeCut bool
	// LostTimes and LostEnds count values that were unusable in attempts that were otherwise read.
	LostTimes, LostEnds int
	// FirstDay and LastDay span the file's attempts, where Dated.
	FirstDay, LastDay arrow.Date32
	Dated             bool
	// Layout is the preset or "by column names"; Columns is like "student=user_id, task=step_id".
	Layout, Columns, DateFormat string
}

// IsRoboMission reports whether the file was recognised as having one of RoboMission's layouts.
func (f File) IsRoboMission() bool { return strings.HasPrefix(f.Layout, "RoboMission") }

// HeldBack is the Reason of a few isolated rows after the body of the log, whose clock was probably wrong.
const HeldBack = "the row is held back, as it is dated a week or more after the rest of the log"

// Rejection is a row that could not be read. Reason never quotes a student id, because the report shows it.
type Rejection struct {
	File   string
	Line   int
	Reason string
}
