package history

import "github.com/apache/arrow-go/v18/arrow"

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
	// Name is the path from the PATH argument down, so that it is the same wherever the exports lie.
	Name string
	Role FileRole
	// Export names the export that the file is part of.
	Export                                    string
	Rows, Kept, Superseded, Skipped, Rejected int
	// LostTimes and LostEnds count values that were unusable in attempts that were otherwise read.
	LostTimes, LostEnds int
	// FirstDay and LastDay span the file's attempts, where Dated.
	FirstDay, LastDay arrow.Date32
	Dated             bool
	// Layout is the preset or "by column names"; Columns is like "student=user_id, task=step_id".
	Layout, Columns, DateFormat string
}

// Rejection is a row that could not be read. Reason never quotes a student id, because the report shows it.
type Rejection struct {
	File   string
	Line   int
	Reason string
}
