// Package shortlist picks the tasks that the page names for their figures, so that metrics can give the same ones details.
package shortlist

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// How many tasks a list names.
const (
	length        = 10
	MostUnrelated = 100
)

// fewStudents is the least on which a task is called the hardest, or the worst fitting, unless the whole log is small.
// Even then it takes fewestStudents.
const fewStudents, fewestStudents = 20, 5

// So many tasks are named for falling short of a requirement, each on at least so many cases.
const mostBreaking, leastBreakingCases = 5, 5

// Lists hold rows of the table of tasks.
type Lists struct {
	Hardest, Abandoned, Misfits []int
	// Unrelated are all the tasks that no student links to the largest set.
	Unrelated []int
	// LeastStudents is what it takes to be among the hardest or the misfits.
	LeastStudents int
}

// Of makes the lists from the table of tasks.
func Of(tasks *table.Table) Lists {
	students, abandoned, set := schema.Students.In(tasks), schema.Abandoned.In(tasks), schema.LinkedSet.In(tasks)
	most := 0
	for row := range tasks.Rows() {
		most = max(most, students.At(row))
	}
	l := Lists{LeastStudents: max(min(fewStudents, most/2), fewestStudents)}
	var known, left []int
	for row := range tasks.Rows() {
		if students.At(row) >= l.LeastStudents {
			known = append(known, row)
		}
		if abandoned.At(row) > 0 {
			left = append(left, row)
		}
		if set.At(row) > 1 {
			l.Unrelated = append(l.Unrelated, row)
		}
	}
	l.Hardest, l.Misfits = Highest(tasks.Of(schema.Difficulty), known, length), Highest(tasks.Of(schema.Infit), known, length)
	l.Abandoned = Highest(abandoned.Column, left, length)
	return l
}

// Breaking gives, by requirement, the rows of the tasks to name.
func Breaking(requirementTasks *table.Table) map[string][]table.Row {
	rows := map[string][]table.Row{}
	for _, row := range requirementTasks.All() {
		if name := schema.Requirement.At(row); len(rows[name]) < mostBreaking && schema.Cases.At(row) >= leastBreakingCases {
			rows[name] = append(rows[name], row)
		}
	}
	return rows
}

// Named returns the ids of the tasks that the lists name, with those that break a requirement most.
func (l Lists) Named(tasks, requirementTasks *table.Table) []string {
	id := tasks.Of(schema.Task)
	ids, breaking := table.Map(slices.Concat(l.Hardest, l.Abandoned, l.Misfits), id.Text), Breaking(requirementTasks)
	for _, requirement := range slices.Sorted(maps.Keys(breaking)) {
		ids = append(ids, table.Map(breaking[requirement], schema.Task.At)...)
	}
	return append(ids, table.Map(l.Unrelated[:min(len(l.Unrelated), MostUnrelated)], id.Text)...)
}

// Highest returns at most n of the rows, those with the highest values first. Undefined values are left out.
func Highest(column table.Column, rows []int, n int) []int {
	values := column.Floats()
	defined := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return math.IsNaN(values[row]) })
	return grouping.Foremost(defined, n, func(a, b int) int { return cmp.Or(cmp.Compare(values[b], values[a]), a-b) })
}
