package page

import (
	"slices"
	"sync"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The limits that keep the page small and quick however many tasks there are.
const (
	mostListed  = 2000 // rows in the table of tasks
	mostDots    = 600  // tasks in a scatter plot
	crowdedDots = 200  // tasks beyond which the dots are smaller
)

// taskList decides which tasks the page shows, and where a link to each lands. A task is known by its row in the table.
type taskList struct {
	table           *table.Table
	id, name        table.Column
	retired         table.Typed[bool]
	median, notIdle table.Column
	byID            map[string]int
	// featured tasks have details; listed ones a row in the table of tasks; plotted ones a dot. Each includes the one before.
	featured, isListed []bool
	listed, plotted    []int
	// open holds the findings still to act on.
	open map[int]*entry
	shortlist.Lists
	// These group the rows when first asked.
	byLevel   func() grouping
	byConcept func() map[string][]int
}

func newTaskList(s *source) taskList {
	t := s.table(schema.TasksTable)
	l := taskList{
		table: t, id: t.Of(schema.Task), name: t.Of(schema.Name), retired: schema.Retired.In(t), byID: t.Of(schema.Task).RowsByText(),
		median: t.Of(schema.MedianTime), notIdle: t.Of(schema.MedianTimeNotIdle),
		featured: make([]bool, t.Rows()), isListed: make([]bool, t.Rows()), open: map[int]*entry{},
	}
	featured := l.rowsOf(s.table(schema.FeaturedTasksTable))
	for _, row := range featured {
		l.featured[row] = true
	}
	for _, e := range s.findings.Open {
		if row, known := l.byID[e.task]; known {
			l.open[row] = e
		}
	}
	l.Lists = shortlist.Of(t)
	l.byLevel = sync.OnceValue(func() grouping { return groupBy(t, schema.Level) })
	l.byConcept = sync.OnceValue(func() map[string][]int {
		rows := map[string][]int{}
		for row, list := range t.Of(schema.Concepts).Texts() {
			for _, name := range s.concepts.split(list) {
				rows[name] = append(rows[name], row)
			}
		}
		return rows
	})
	l.choose(slices.Concat(
		featured, l.rowsWithID(l.Named(t, s.table(schema.RequirementTasksTable))),
		l.rowsWithID(s.findings.shownTasks()), shortlist.Highest(t.Of(schema.Attempts), allRows(t), mostListed),
	))
	return l
}

// choose lists the tasks that are wanted most, in teaching order.
func (l *taskList) choose(wanted []int) {
	for _, row := range wanted {
		if !l.isListed[row] && len(l.listed) < mostListed {
			l.isListed[row], l.listed = true, append(l.listed, row)
		}
	}
	l.plotted = slices.Sorted(slices.Values(first(l.listed, mostDots)))
	slices.Sort(l.listed)
}

// rowsOf returns the tasks that another table names.
func (l *taskList) rowsOf(t *table.Table) []int {
	return l.rowsWithID(t.Of(schema.Task).Texts())
}

func (l *taskList) rowsWithID(ids []string) []int {
	var rows []int
	for _, id := range ids {
		if row, known := l.byID[id]; known {
			rows = append(rows, row)
		}
	}
	return rows
}

// anchor is on a task's details, or else on its row in the table of tasks.
func (l *taskList) anchor(row int) string { return anchor("task", l.id.Text(row)) }

func (l *taskList) rowAnchor(row int) string {
	if l.featured[row] {
		return ""
	}
	return l.anchor(row)
}

// link is empty for a task that has neither details nor a row.
func (l *taskList) link(row int) string {
	if !l.isListed[row] {
		return ""
	}
	return "#" + l.anchor(row)
}

// alias is a task's id, where that is not its name.
func (l *taskList) alias(row int) string {
	if id := l.id.Text(row); id != l.name.Text(row) {
		return id
	}
	return ""
}

// idle reports whether a task's median time owes much to idle attempts.
func (l *taskList) idle(row int) bool { return l.median.Float(row) > idleExcess*l.notIdle.Float(row) }

// nameField shows the tasks' names as links.
func (l *taskList) nameField() field {
	return showColumn(l.name, "Task").with(func(c *cell, row int) {
		c.link = l.link(row)
		if l.open[row] != nil {
			c.class += " flag"
		}
		if l.retired.At(row) {
			c.aside = "retired"
		}
	})
}

func (l *taskList) difficultyField() field {
	return show(l.table, schema.Difficulty, "Difficulty").sub("logits").plusMinus(l.table.Of(schema.DifficultySE), usualPlaces)
}

// taskLink is a task's name, where it leads, and the figure for which it is named.
type taskLink struct{ Title, Link, Figure string }

func (l *taskList) links(rows []int, key table.AnyKey) []taskLink {
	return table.Map(rows, func(row int) taskLink {
		return taskLink{l.name.Text(row), l.link(row), formatCell(l.table.Row(row), key)}
	})
}

// dots plots the tasks at x and y, those with findings on top. A tooltip gives the name and the columns told.
func (l *taskList) dots(x, y func(row int) float64, attempts table.Typed[int], told ...table.Column) []chart.Layer {
	few := chart.Dots{Name: "under " + counted(fewCases, "attempt"), Ink: chart.Pale}
	plain, flagged := chart.Dots{Name: "task", Ink: chart.Blue}, chart.Dots{Name: "task with a finding", Ink: chart.Orange}
	told = append(told, attempts.Column)
	for _, row := range l.plotted {
		dots := &plain
		if l.open[row] != nil {
			dots = &flagged
		} else if attempts.At(row) < fewCases {
			dots = &few
		}
		l.addDot(dots, row, x(row), y(row), told...)
	}
	if len(l.plotted) > crowdedDots {
		few.Radius, plain.Radius = 2.5, 2.5
	}
	return []chart.Layer{few, plain, flagged}
}

func (l *taskList) addDot(dots *chart.Dots, row int, x, y float64, told ...table.Column) {
	tip := l.name.Text(row)
	for _, column := range told {
		tip += "\n" + column.Title + ": " + format(column, row)
	}
	dots.X, dots.Y = append(dots.X, x), append(dots.Y, y)
	dots.Notes = append(dots.Notes, chart.Note{Tip: tip, Link: l.link(row)})
}

// scatter plots one column of the tasks against another. attempts is the column that counts their cases.
func (l *taskList) scatter(x table.AnyKey, xAxis chart.Axis, y table.AnyKey, yAxis chart.Axis, attempts table.Key[int]) chart.Chart {
	xs, ys := l.table.Of(x), l.table.Of(y)
	return chart.Chart{Height: 280, X: xAxis, Y: yAxis, Layers: l.dots(xs.Float, ys.Float, attempts.In(l.table), xs, ys)}
}

// dotsFigure shows a chart of the tasks' dots, and says how many tasks have none, and why.
func (l *taskList) dotsFigure(title, hint string, c chart.Chart) figure {
	dots := c.NotedDots()
	shown := " Shown: " + formatCount(dots) + " of " + counted(l.table.Rows(), "task")
	switch {
	case len(l.plotted) < l.table.Rows():
		hint += shown + ", from among those of note and the most attempted."
	case dots < l.table.Rows():
		hint += shown + "; the others lack these figures. A dot leads to its task."
	default:
		hint += " A dot leads to its task."
	}
	return newFigure(title, hint, c)
}
