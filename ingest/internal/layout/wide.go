package layout

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// Wide describes a table that has a row for each student and a column for each task.
type Wide struct {
	Tasks []int
	// Pattern matches the tasks' names and no other column's, or is "" where they have nothing in common.
	Pattern string
	// Student is -1 where only its place names a row's student.
	Student int
	// StatesFullMarks is whether the names end in them, as Moodle's "Q. 1 /2.00" does.
	StatesFullMarks bool
	// Total is then the column of the whole grade, as in "Grade/10.00", and otherwise -1.
	Total int
}

var (
	numberedColumn  = regexp.MustCompile(`^(\D+)\d`)
	endsInFullMarks = regexp.MustCompile(`\d\s*/\s*\d[\d.,]*$`)
	totalGrade      = regexp.MustCompile(`^\D+/\s*\d[\d.,]*$`)
)

// Wide returns nil unless the table lacks a task, and has several columns that are numbered alike or hold
// nothing but right and wrong.
func (l *Layout) Wide() *Wide {
	if l.Has(Task) {
		return nil
	}
	w := &Wide{}
	byPrefix := map[string][]int{}
	for _, column := range l.spare() {
		if parts := numberedColumn.FindStringSubmatch(l.Header.Names[column]); parts != nil {
			byPrefix[parts[1]] = append(byPrefix[parts[1]], column)
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(byPrefix)) {
		columns := byPrefix[prefix]
		if scored := l.withOutcomes(columns, value.OutOfScale); len(columns) > max(1, len(w.Tasks)) && 2*len(scored) > len(columns) {
			w.Tasks, w.Pattern = columns, "^"+regexp.QuoteMeta(prefix)+"[0-9]"
		}
	}
	if w.Tasks == nil {
		w.Tasks = l.withOutcomes(l.spare(), value.Partial)
	}
	if len(w.Tasks) < 2 {
		return nil
	}
	w.StatesFullMarks = !slices.ContainsFunc(l.Header.Pick(w.Tasks), func(name string) bool { return !endsInFullMarks.MatchString(name) })
	w.Total = slices.IndexFunc(l.Header.Names, func(name string) bool { return w.StatesFullMarks && totalGrade.MatchString(name) })
	w.Student = l.studentOfRow(w.Tasks)
	return w
}

// withOutcomes lists the columns whose sample holds words for outcomes, scores from 0 to 1, and any others of the kind allowed.
func (l *Layout) withOutcomes(columns []int, allowed value.Outcome) []int {
	outcomes := value.NewOutcomes(0)
	return slices.DeleteFunc(slices.Clone(columns), func(column int) bool {
		cells := l.sample(column)
		return len(cells) == 0 || slices.ContainsFunc(cells, func(cell string) bool {
			outcome := outcomes.Parse(cell, 1)
			return outcome > value.Partial && outcome != allowed
		})
	})
}

// studentOfRow takes the student's role, then a column of addresses, then the first column that is no task.
func (l *Layout) studentOfRow(tasks []int) int {
	others := slices.DeleteFunc(l.Header.where(func(column int) bool { return len(l.sample(column)) > 0 }),
		func(column int) bool { return slices.Contains(tasks, column) })
	addresses := table.Filter(others, func(column int) bool { return strings.Contains(l.sample(column)[0], "@") })
	named := table.Filter(slices.Concat(l.Columns[Student], l.Rivals[Student]), func(column int) bool { return slices.Contains(others, column) })
	leading := slices.DeleteFunc(others, func(column int) bool {
		cells := l.sample(column)
		return column > tasks[0] || l.taken[column] || len(slices.Compact(slices.Sorted(slices.Values(cells)))) < len(cells)
	})
	if ids := slices.Concat(named, addresses); len(ids) > 0 { // an id that some lack gives way to one that all have
		return slices.MaxFunc(ids, func(a, b int) int { return len(l.sample(a)) - len(l.sample(b)) })
	}
	return append(leading, -1)[0]
}
