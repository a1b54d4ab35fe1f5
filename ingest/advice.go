package ingest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

const orIgnore = "or leave the file out with the setting ignore_files"

// lacksRoles refuses a table without a student, a task or an outcome. It offers a flag only if a column is left to name.
func (r *reader) lacksRoles(in *input) *Refusal {
	missing, spare := in.layout.Missing(), in.layout.Spare()
	refused := &Refusal{
		File: in.Name, Line: in.table.HeaderLine,
		Cause: fmt.Sprintf("no column is known as %s among %s", joinRoles(missing, " or "), refusal.List(in.table.Header)),
	}
	switch wide := in.layout.Wide(); {
	case in.table.Reshaped != nil:
		refused.Line, refused.Remedy = 0, "Let the sql of its [[files]] entry return them, as in SELECT pupil AS student."
	case wide != nil:
		refused.Cause = "has a column for each task, such as " + refusal.List(in.layout.Header.Pick(wide.Tasks[:2]))
		refused.Remedy = "Put this in the settings to read it, " + orIgnore + ":"
		refused.Entry = refusal.Entry(r.patternFor(in), refusal.Setting("sql", in.unpivot(wide)))
	case len(spare) >= len(missing):
		refused.Remedy = "Say which with --column " + joinRoles(missing, "=NAME --column ") + "=NAME, " + orIgnore + ". " +
			"If no column holds it as it is, the sql of a [[files]] entry can compute it."
		if len(missing) == 1 && missing[0] != layout.Solved && len(r.siblings(in)) > 1 {
			refused.Remedy += fmt.Sprintf(" With a file for each %s, that is:", missing[0])
			refused.Entry = r.entryForFileName(in, missing[0])
		}
	case len(missing) == 1 && missing[0] != layout.Solved:
		refused.Remedy = fmt.Sprintf("If each file is one %s's, put this in the settings, %s:", missing[0], orIgnore)
		refused.Entry = r.entryForFileName(in, missing[0])
	default:
		refused.Remedy = "Compute what is missing in the sql of a [[files]] entry, " + orIgnore + "."
	}
	return refused
}

// ask refuses a file with an entry to paste, which also holds for its siblings if they are likewise in doubt.
func (r *reader) ask(in *input, likewise bool, cause, remedy, setting string) error {
	match := in.Name
	if likewise {
		match = r.patternFor(in)
	}
	return &Refusal{File: in.Name, Cause: cause, Remedy: remedy, Entry: refusal.Entry(match, setting)}
}

func (r *reader) entryForFileName(in *input, role layout.Role) string {
	return refusal.Entry(r.patternFor(in), refusal.Setting("sql", fmt.Sprintf("SELECT file_name AS %s, * EXCLUDE file_name FROM file", role)))
}

// siblings lists the tables with the file's header, itself included.
func (r *reader) siblings(in *input) []*input {
	return table.Filter(r.inputs, func(other *input) bool { return other.signature == in.signature })
}

var numbers = regexp.MustCompile(`\d+`)

// patternFor is a pattern that matches just the file and its siblings, or else the file's name.
func (r *reader) patternFor(in *input) string {
	siblings, base := r.siblings(in), path.Base(in.Name)
	for _, pattern := range []string{numbers.ReplaceAllString(base, "*"), "*" + path.Ext(base)} {
		matched := table.Filter(r.inputs, func(other *input) bool { return source.Matches([]string{pattern}, other.Name) })
		if len(siblings) > 1 && slices.Equal(matched, siblings) {
			return pattern
		}
	}
	return in.Name
}

// unpivot writes the SQL that makes a row of each cell. Moodle numbers every quiz's questions from 1, so there the file is
// a part of the task.
func (in *input) unpivot(wide *layout.Wide) string {
	names := table.Map(in.table.ViewNames(), duck.Quote)
	from, student, where := "file", "file_name || ' ' || place", ""
	if wide.Student < 0 {
		from = "(SELECT *, row_number() OVER () AS place FROM file)"
	} else {
		student = names[wide.Student]
	}
	selected := []string{student + " AS student", "task", "cell AS score"}
	if wide.StatesFullMarks {
		selected[1] = "file_name || ' / ' || trim(split_part(task, '/', 1)) AS task"
		selected = append(selected, "split_part(task, '/', 2) AS max_score")
		if start := in.layout.Columns[layout.Start]; start != nil { // the row of averages has none
			where = " WHERE " + names[start[0]] + " IS NOT NULL"
		}
	}
	if wide.Total >= 0 { // a dash is a question left unanswered, unless the whole attempt is unfinished
		selected[2] = "CASE WHEN cell = '-' AND " + names[wide.Total] + " <> '-' THEN '0' ELSE cell END AS score"
	}
	for _, role := range []layout.Role{layout.Start, layout.Group} {
		if columns := table.Map(in.layout.Columns[role], func(column int) string { return names[column] }); len(columns) > 0 {
			selected = append(selected, strings.Join(columns, " || ' ' || ")+" AS "+duck.Quote(string(role)))
		}
	}
	tasks := "COLUMNS(" + duck.Literal(wide.Pattern) + ")"
	if wide.Pattern == "" {
		tasks = strings.Join(table.Map(wide.Tasks, func(column int) string { return names[column] }), ", ")
	}
	return fmt.Sprintf("SELECT %s FROM (UNPIVOT %s ON %s INTO NAME task VALUE cell)%s", strings.Join(selected, ", "), from, tasks, where)
}
