// Package catalogue reads the tables that describe tasks, levels and phases, and joins those of several exports.
package catalogue

import (
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/layout"
)

// Kind is what the rows of a catalogue's table describe.
type Kind string

// The kinds, named as `check` shows them.
const (
	Tasks       Kind = "tasks"
	Levels      Kind = "levels"
	ProblemSets Kind = "problem sets"
)

// field is something that a catalogue may say of a task or a set of tasks.
type field int

const (
	fieldName field = iota
	fieldLevel
	fieldLevelName
	fieldPhase
	fieldPhaseName
	fieldOrder
	fieldPlace // level, phase and order in one: (2, 1, 3)
	fieldSolution
	fieldSetting
	fieldConcepts
	fieldGameConcepts
	fieldContext
	fieldGranularity
	fieldCount
)

// Each field's title, and its names as keys, of which the first that a header has counts.
var fields = [fieldCount]struct{ title, keys string }{
	fieldName:         {"name", "name taskname itemname problemname questionname exercisename title label"},
	fieldLevel:        {"level", "level1 level"},
	fieldLevelName:    {"level name", "levelname mission"},
	fieldPhase:        {"phase", "phase level2 sublevel"},
	fieldPhaseName:    {"phase name", "phasename"},
	fieldOrder:        {"order", "level3 order"},
	fieldPlace:        {"place", "itemorder"},
	fieldSolution:     {"solution", "itemsolution solution program"},
	fieldSetting:      {"setting", "itemsetting setting statement"},
	fieldConcepts:     {"concepts", "concepts concept skills skill skillname skillid kc kcs tags"},
	fieldGameConcepts: {"game concepts", "gameconcepts"},
	fieldContext:      {"context", "context"},
	fieldGranularity:  {"granularity", "granularity"},
}

// Columns is where a catalogue's table has what.
type Columns struct {
	Kind   Kind
	header layout.Header
	id     []int
	fields map[field]int
	// inAttempts is whether the table repeats a task's description on each attempt at it.
	inAttempts bool
}

var namedForTasks = regexp.MustCompile(`(task|item|problem|question|exercise)s?(list|info|bank|meta|metadata)?\d*$|catalog`)

// IsNamedForTasks reports whether a file's name says that it describes tasks.
func IsNamedForTasks(stem string) bool { return namedForTasks.MatchString(layout.Key(stem)) }

// Recognise returns the columns of a table that is not attempts, or nil if it is no catalogue. A column named `id` is the
// task where the file's name or its other columns say so, or where the user has named the file as a catalogue.
func Recognise(roles *layout.Layout, stem string, named bool) *Columns {
	header := roles.Header
	c := newColumns(header, roles.Columns[layout.Task])
	id := header.First("id")
	named = named || IsNamedForTasks(stem)
	switch {
	case roles.Has(layout.Student) && !roles.StudentIsDoubtful():
		return nil
	case c.has(fieldName, fieldGranularity, fieldLevel):
		c.Kind = ProblemSets
		return c
	case c.has(fieldName, fieldLevel) && c.id == nil && (strings.HasPrefix(layout.Key(stem), "level") || header.First("tasks") >= 0):
		c.Kind = Levels
		return c
	case roles.Has(layout.Solved) && !named:
		return nil
	}
	if id >= 0 && (named || c.has(fieldSetting, fieldSolution)) && (c.id == nil || slices.Equal(c.id, []int{c.fields[fieldName]})) {
		c.id = []int{id}
	}
	if c.id == nil || (!c.has(fieldName) && !c.has(fieldLevel) && !c.has(fieldConcepts) && !c.has(fieldSolution)) {
		return nil
	}
	return c
}

// InAttempts returns the columns of attempts that also describe their tasks.
func InAttempts(roles *layout.Layout) *Columns {
	c := newColumns(roles.Header, roles.Columns[layout.Task])
	c.inAttempts = true
	if column, ok := c.fields[fieldSolution]; ok && layout.Key(c.header.Names[column]) == "program" { // the student's
		delete(c.fields, fieldSolution)
	}
	return c
}

func newColumns(header layout.Header, id []int) *Columns {
	c := &Columns{Kind: Tasks, header: header, id: id, fields: map[field]int{}}
	for f := range fieldCount {
		if column := header.First(fields[f].keys); column >= 0 {
			c.fields[f] = column
		}
	}
	return c
}

func (c *Columns) has(wanted ...field) bool {
	return !slices.ContainsFunc(wanted, func(f field) bool { _, ok := c.fields[f]; return !ok })
}

// String is like "task=id, name=name, level=level1".
func (c *Columns) String() string {
	var pairs []string
	if c.Kind == Tasks {
		pairs = append(pairs, "task="+strings.Join(c.header.Pick(c.id), "+"))
	}
	for f := range fieldCount {
		if column, ok := c.fields[f]; ok && (c.Kind == Tasks || f == fieldName || f == fieldLevel) {
			pairs = append(pairs, fields[f].title+"="+c.header.Names[column])
		}
	}
	return strings.Join(pairs, ", ")
}
