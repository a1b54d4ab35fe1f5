package page

import (
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// period is the tasks' columns for one stretch of time.
type period struct {
	name                       string
	attempts, solved, unsolved table.Key[int]
	success, medianTime        table.Key[float64]
}

var (
	allTime    = &period{"all time", schema.Attempts, schema.Solved, schema.Unsolved, schema.SuccessRatio, schema.MedianTime}
	last30Days = &period{"30 days", schema.Attempts30d, schema.Solved30d, schema.Unsolved30d, schema.SuccessRatio30d, schema.MedianTime30d}
)

// nameIn does not call a term all time.
func (p *period) nameIn(s *source) string {
	if p == allTime && s.facts().Term {
		return "the period"
	}
	return p.name
}

type tasksView struct {
	Scatters, Spreads []figure
	Table             grid
	Filters           string
	Shades            shadeKey
}

func tasks(s *source) tasksView {
	l, t := &s.tasks, s.tasks.table
	timeAxis, successAxis := medianTimeAxis, shareAxis("success")
	// Both periods get the same axes, so that they can be compared.
	for _, key := range []table.AnyKey{schema.MedianTime, schema.MedianTime30d} {
		low, high := span(table.Map(l.plotted, t.Of(key).Float))
		timeAxis.Include = append(timeAxis.Include, low, high)
	}
	all := taskGrid(s)
	return tasksView{
		Scatters: drawn(
			l.dotsFigure("Success against time", "Hard tasks lie low and to the right.",
				l.scatter(schema.MedianTime, timeAxis, schema.SuccessRatio, successAxis, schema.Attempts)),
			l.dotsFigure("The same in the last 30 days", "With fewer attempts the dots scatter more, by chance alone.",
				l.scatter(schema.MedianTime30d, timeAxis, schema.SuccessRatio30d, successAxis, schema.Attempts30d)),
		),
		Spreads: drawn(
			spread(s, schema.SuccessRatio, schema.SuccessRatio30d, "Tasks by success", "The left tail is the hard tasks.", shareAxis("success")),
			spread(s, schema.MedianTime, schema.MedianTime30d, "Tasks by median time", "The right tail is the slow tasks.", medianTimeAxis),
			spread(s, schema.Solved, schema.Solved30d, "Tasks by solved attempts", "The right tail is the most practised tasks.", countAxis("solved attempts")),
			spread(s, schema.Unsolved, schema.Unsolved30d, "Tasks by unsolved attempts", "The right tail is where most failures happen.", countAxis("unsolved attempts")),
		),
		Table: all, Filters: taskFilters(s, all.Reserve.reached), Shades: s.shadeKey(),
	}
}

func spread(s *source, all, recent table.AnyKey, title, hint string, x chart.Axis) figure {
	t := s.tasks.table
	c := chart.Histogram(x, "tasks",
		chart.Sample{Name: allTime.nameIn(s), Ink: chart.Blue, Values: t.Of(all).Floats()},
		chart.Sample{Name: "last 30 days", Ink: chart.Sky, Values: t.Of(recent).Floats()})
	c.Height = smallChart
	return newFigure(title, hint, c)
}

func taskGrid(s *source) grid {
	l, t := &s.tasks, s.tasks.table
	fields := []field{
		l.nameField(), show(t, schema.Level, "Level").verbatim(), show(t, schema.Phase, "Phase").verbatim(), l.difficultyField(),
		show(t, schema.Attempts, "Attempts").sub(allTime.nameIn(s)),
	}
	for _, p := range []*period{allTime, last30Days} {
		success, time := s.taskFields(p)
		fields = append(fields, show(t, p.solved, "Solved").sub(p.nameIn(s)), show(t, p.unsolved, "Unsolved").sub(p.nameIn(s)),
			success.sub(p.nameIn(s)), time.sub(p.nameIn(s)))
		if p == allTime && s.retries() {
			fields = append(fields, show(t, schema.FirstTryRatio, "Success").sub("first try"), show(t, schema.EventualRatio, "Success").sub("in the end"))
		}
	}
	g := newGrid(l.listed, fields...).outOf(t.Rows(), "task", t).sortable()
	g.anchor, g.alias = l.rowAnchor, l.alias
	if g.Omitted != "" {
		g.Omitted += " They are those named elsewhere on this page, then the most attempted."
	}
	return g.reserving(l.isListed)
}
