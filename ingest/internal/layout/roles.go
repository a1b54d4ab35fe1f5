// Package layout decides from a table's header what it is and which column fills which role.
package layout

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Role is what a column of attempts means.
type Role string

// The roles beside those of history.Attributes.
const (
	ID       Role = "id"
	Student  Role = "student"
	Task     Role = "task"
	Solved   Role = "solved"
	MaxScore Role = "max_score"
	Start    Role = "start"
	End      Role = "end"
	Time     Role = "time"
)

// The roles of history.Attributes that have rules of their own here.
const (
	Group    = Role(history.Group)
	Concepts = Role(history.Concepts)
	Level    = Role(history.TaskLevel)
	Answer   = Role(history.Answer)
)

// The roles that the settings cannot give.
const (
	// SpareConcepts stands in for missing concepts.
	SpareConcepts Role = "spare concepts"
	// SpareStart stands in for a missing start.
	SpareStart Role = "spare start"
	// Zone names the time zone of the row's start.
	Zone Role = "zone"
	// Actor says TutorActs where the system made the step itself.
	Actor Role = "actor"
)

// TutorActs is the Actor of a row that is no attempt.
const TutorActs = "tutor-performed"

// Roles lists the roles that the settings can give, and Required those that every file of attempts has.
var (
	Roles    = append([]Role{ID, Student, Task, Solved, MaxScore, Start, End, Time}, Attributes...)
	Required = []Role{Student, Task, Solved}
	// AllRoles includes those that the settings cannot give.
	AllRoles = append(slices.Clone(Roles), SpareConcepts, SpareStart, Zone, Actor)
)

// Attributes lists the roles of history.Attributes, in their order.
var Attributes = table.Map(history.Attributes, func(d history.Declaration) Role { return Role(d.Role) })

// Given is the user's word on the columns: a name, several joined by "+", or "" for a role to leave unfilled.
type Given map[Role]string
