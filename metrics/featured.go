package metrics

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// featuredTables returns the list of featured tasks and the tables of their details. shortlisted are the ids of the tasks
// that the page names for their figures.
func (f *figures) featuredTables(shortlisted []string) table.Set {
	tasks := f.featuredTasks(shortlisted)
	placeOf := filled(len(f.tasks), grouping.Skip)
	for place, task := range tasks {
		placeOf[task] = place
	}
	rows := rowset.New(len(f.attempts.Task))
	for i, task := range f.attempts.Task {
		rows.AddIf(i, rowset.OneIf(placeOf[task] != grouping.Skip))
	}
	details := f.countDetails(rows, placeOf, len(tasks))
	set := table.Set{
		f.explain(f.featuredList(tasks), ""),
		f.explain(f.trends(tasks, details), noDates),
		f.explain(f.taskTimes(tasks, details), noTimes),
		f.explain(f.taskAbilities(tasks, details), ""),
		f.explain(f.taskEfforts(tasks, details), "The exports have no edits or executions."),
	}
	if f.settings.FeaturedTasks == 0 {
		for _, t := range set {
			t.Absent = "The setting metrics.featured_tasks is 0."
		}
	}
	return set
}

// featuredList has, beside each task, what the findings say of it.
func (f *figures) featuredList(tasks []int) *table.Table {
	quoted := f.findings.Quoted
	peers := table.Map(tasks, quoted.PeersOf)
	return schema.FeaturedTasksTable.New(
		f.taskColumn(tasks), f.nameColumn(tasks),
		schema.NamedIn.With(table.Map(tasks, func(task int) string { return strings.Join(quoted.NamedIn[task], " ") })),
		schema.PeerConcept.With(table.Map(peers, func(p findings.Peers) string { return p.Concept })),
		schema.PeerDifficulty.With(table.Map(peers, func(p findings.Peers) float64 { return p.Difficulty })),
		schema.PeerRatio.With(table.Map(peers, func(p findings.Peers) float64 { return p.Success })),
		schema.PeerTime.With(table.Map(peers, func(p findings.Peers) float64 { return grouping.Tidy(p.Time) })),
	)
}

func (f *figures) featuredTasks(shortlisted []string) []int {
	leading := slices.Concat(f.findings.Tasks, f.findings.Quoted.Tasks, table.Map(f.findings.Changes, func(c changes.Change) int { return c.Task }))
	rank, rankOfID := make([]int, len(f.tasks)), map[string]int{}
	for i, id := range slices.Backward(shortlisted) {
		rankOfID[id] = i - len(shortlisted)
	}
	// The ranks of the named tasks are below 0, which the others have.
	for task, t := range f.tasks {
		rank[task] = rankOfID[t.ID]
	}
	for i, task := range slices.Backward(leading) {
		rank[task] = i - len(leading) - len(shortlisted)
	}
	tasks := slices.DeleteFunc(indexes(len(f.tasks)), func(task int) bool { return f.byTask[task].Attempts == 0 })
	return grouping.Foremost(tasks, f.settings.FeaturedTasks, func(a, b int) int {
		return cmp.Or(rank[a]-rank[b], int(f.byTask[b].Attempts-f.byTask[a].Attempts))
	})
}

// detail is the attempts at one task, counted in every way that its charts need.
type detail struct {
	weeks             []trendWeek
	times             timeHistogram
	abilities         abilityHistogram
	edits, executions effortHistogram
}

func (f *figures) countDetails(rows rowset.Set, placeOf []int, featured int) []detail {
	details := make([]detail, featured)
	for place := range details {
		details[place].weeks = make([]trendWeek, f.Weeks())
	}
	a, c := &f.attempts, f.calibration
	edits, executions := a.Attributes[history.Edits], a.Attributes[history.Executions]
	expDifficulty := table.Map(c.Difficulty, math.Exp)
	expAbility := table.Map(c.Ability, func(ability float64) float64 {
		if math.IsNaN(ability) { // only retries are in the term
			return 1
		}
		return math.Exp(ability)
	})
	for i := range rows.All() {
		task := a.Task[i]
		d, student, solved := &details[placeOf[task]], a.Student[i], a.Solved[i]
		chance := expAbility[student] / (expAbility[student] + expDifficulty[task])
		seconds, isTimed := f.time(i)
		if f.Dated {
			week := &d.weeks[f.WeekOf(a.Day[i])]
			week.Add(solved)
			week.chances += chance
			if isTimed && solved == 1 {
				week.times = append(week.times, grouping.TimeValue(seconds))
			}
		}
		if isTimed {
			d.times.add(seconds, solved)
		}
		if a.IsFirstTry(i) {
			d.abilities.add(c.Ability[student], square(c.AbilitySE[student]), chance, solved)
		}
		d.edits.add(edits, i)
		d.executions.add(executions, i)
	}
	return details
}

// detailRows lists the rows of each featured task in turn, and returns the task of each.
func detailRows[Row any](featured []int, rowsOf func(place int) []Row) (rows []Row, tasks []int) {
	for place, task := range featured {
		for _, row := range rowsOf(place) {
			rows, tasks = append(rows, row), append(tasks, task)
		}
	}
	return rows, tasks
}

func (f *figures) taskTimes(featured []int, details []detail) *table.Table {
	bins, tasks := detailRows(featured, func(place int) []timeBin { return details[place].times.bins() })
	return schema.TaskTimesTable.New(f.taskColumn(tasks)).Add(timeBinColumns(bins)...)
}

// effortHistogram has the bins 0, 1, 2 to 3, 4 to 7 and so on.
type effortHistogram [32]int

func (h *effortHistogram) add(counts []int32, attempt int) {
	if counts != nil && counts[attempt] >= 0 {
		h[bits.Len32(uint32(counts[attempt]))]++
	}
}

type effortBin struct {
	kind               schema.EffortKind
	from, to, attempts int
}

func (h *effortHistogram) bins(kind schema.EffortKind) []effortBin {
	from, to := occupied(h[:])
	return each(to-from, func(i int) effortBin {
		next := 1 << (from + i)
		return effortBin{kind, next / 2, next, h[from+i]}
	})
}

func (f *figures) taskEfforts(featured []int, details []detail) *table.Table {
	bins, tasks := detailRows(featured, func(place int) []effortBin {
		return slices.Concat(details[place].edits.bins(schema.Edits), details[place].executions.bins(schema.Executions))
	})
	return schema.TaskEffortsTable.New(
		f.taskColumn(tasks),
		schema.Effort.With(table.Map(bins, func(b effortBin) schema.EffortKind { return b.kind })),
		schema.EffortFrom.With(table.Map(bins, func(b effortBin) int { return b.from })),
		table.Integer("to", "To", "The number at which the next bin begins.", table.Map(bins, func(b effortBin) int { return b.to })),
		schema.Attempts.Means("Attempts with that many.").With(table.Map(bins, func(b effortBin) int { return b.attempts })),
	)
}
