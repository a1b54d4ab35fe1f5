package requirements

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	listedTasks = 10
	namedTasks  = 3
)

// part is a requirement's cases in one week, or at one task.
type part struct {
	score
	of    *result
	index int
}

func (r *result) parts(scores []score) (parts []part) {
	for i, s := range scores {
		if s.cases > 0 {
			parts = append(parts, part{s, r, i})
		}
	}
	return parts
}

// worstTasks ranks the tasks by their broken cases beyond what the target allows, so that a task is not blamed for
// being popular. Without a target, the share over all tasks stands in for it.
func (r *result) worstTasks(most int) []part {
	standard := r.target
	if math.IsNaN(standard) {
		standard = r.tally.among.ratio()
	}
	excess := func(p part) float64 { return standard*float64(p.cases) - float64(p.met) }
	tasks := slices.DeleteFunc(r.parts(r.tally.tasks), func(p part) bool { return p.ratio() >= standard })
	return grouping.Foremost(tasks, most, func(a, b part) int { return cmp.Compare(excess(b), excess(a)) })
}

func (c *course) verdict(r *result) schema.RequirementVerdict {
	switch {
	case r.judge == nil:
		return schema.NotMeasurable
	case math.IsNaN(r.target):
		return schema.NoVerdict
	case r.tally.among.cases < c.settings.MinCases || r.students < c.settings.MinStudents:
		return schema.TooFewCases
	case r.tally.among.ratio() >= r.target:
		return schema.Met
	}
	return schema.NotMet
}

func (c *course) tables(results []*result) table.Set {
	var weeks, tasks []part
	for _, r := range results {
		weeks, tasks = append(weeks, r.parts(r.tally.weeks)...), append(tasks, r.worstTasks(listedTasks)...)
	}
	set := table.Set{c.verdictTable(results), c.weekTable(weeks), c.taskTable(tasks)}
	noCases := !slices.ContainsFunc(results, func(r *result) bool { return r.tally.among.cases > 0 })
	switch {
	case noCases:
		set[1].Absent, set[2].Absent = "No requirement has any cases.", "No requirement has any cases."
	case !c.calendar.Dated:
		set[1].Absent = "The exports have no dates."
	}
	return set
}

// noTables are the tables, with their columns, of a log on which no requirement is measured.
func noTables() table.Set {
	set := new(course).tables(nil)
	for _, t := range set {
		t.Absent = "No requirement is measured. The built-in ones are RoboMission's; " +
			`to measure them here, set measure = ["all"] under [requirements] in the settings.`
	}
	return set
}

// causeColumns split the broken cases into the unsolved and the too slow, for the requirements that time solves.
func causeColumns(parts []part) []table.Column {
	counts := func(count func(part) int) []int {
		return table.Map(parts, func(p part) int {
			if !p.of.timesSolves {
				return table.Missing
			}
			return count(p)
		})
	}
	return []table.Column{
		schema.Unsolved.Means("Cases that were not solved at all. Empty unless the requirement is to solve within a time.").With(counts(part.unsolved)),
		schema.TooSlow.With(counts(part.tooSlow)),
	}
}

func (c *course) verdictTable(results []*result) *table.Table {
	cases := func(of func(tally) score) []int {
		return table.Map(results, func(r *result) int {
			if r.judge == nil {
				return table.Missing
			}
			return of(r.tally).cases
		})
	}
	breaking := func(r *result) string {
		return strings.Join(table.Map(r.worstTasks(namedTasks), func(p part) string { return c.tasks[p.index].Name }), ", ")
	}
	return schema.RequirementsTable.New(
		schema.Requirement.With(table.Map(results, func(r *result) string { return r.name })),
		table.Text("statement", "Statement", "What is expected.", table.Map(results, func(r *result) string { return r.statement })),
		schema.Measured.With(table.Map(results, func(r *result) float64 { return r.tally.among.ratio() })),
		schema.Target.With(table.Map(results, func(r *result) float64 { return r.target })),
		schema.Cases.With(cases(func(t tally) score { return t.among })),
		schema.Verdict.With(table.Map(results, c.verdict)),
		table.Text("among", "What is counted", "What is counted and among whom, or what the exports lack.",
			table.Map(results, func(r *result) string { return r.among })),
		table.Ratio("measured_all", "Measured, all students", "The same share over all students, those who left early included.",
			table.Map(results, func(r *result) float64 { return r.tally.all().ratio() })),
		table.Integer("cases_all", "Cases, all students", "The cases behind the share over all students.", cases(tally.all)),
		table.Text("breaking", "Broken at", "The tasks that fall furthest short of the target, or else of the share over all tasks.",
			table.Map(results, breaking)),
	).Add(causeColumns(table.Map(results, func(r *result) part { return part{score: r.tally.among, of: r} }))...)
}

func (p part) name() string { return p.of.name }

func (s score) size() int { return s.cases }

func (c *course) weekTable(weeks []part) *table.Table {
	return schema.RequirementWeeksTable.New(
		schema.Requirement.With(table.Map(weeks, part.name)),
		schema.Week.With(table.Map(weeks, func(p part) arrow.Date32 { return c.calendar.MondayOf(p.index) })),
		schema.Measured.With(table.Map(weeks, part.ratio)), schema.Cases.With(table.Map(weeks, part.size)),
	).Add(causeColumns(weeks)...)
}

func (c *course) taskTable(tasks []part) *table.Table {
	return schema.RequirementTasksTable.New(
		schema.Requirement.With(table.Map(tasks, part.name)),
		schema.Task.With(table.Map(tasks, func(p part) string { return c.tasks[p.index].ID })),
		schema.Name.With(table.Map(tasks, func(p part) string { return c.tasks[p.index].Name })),
		schema.Cases.With(table.Map(tasks, part.size)),
		table.Integer("broken", "Broken", "The cases that do not meet the requirement.", table.Map(tasks, part.broken)),
	).Add(causeColumns(tasks)...)
}
