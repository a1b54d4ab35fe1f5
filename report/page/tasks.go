package page

import (
	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

type tasksView struct {
	Scatters, Spreads []figure
	Table             grid
	Shades            shadeKey
}

func tasks(s *source) tasksView {
	l, t := &s.tasks, s.tasks.table
	timeAxis, successAxis := medianTimeAxis, shareAxis("success")
	// Both periods get the same axes, so that they can be compared.
	for _, column := range []string{"median_time", "median_time_30d"} {
		low, high := span(table.Map(l.plotted, t.Col(column).Float))
		timeAxis.Include = append(timeAxis.Include, low, high)
	}
	return tasksView{
		Scatters: drawn(
			newFigure("Success against time", "Hard tasks lie low and to the right."+l.dotsHint(),
				l.scatter("median_time", timeAxis, "success_ratio", successAxis, "attempts")),
			newFigure("The same in the last 30 days", "With fewer attempts the dots scatter more, by chance alone.",
				l.scatter("median_time_30d", timeAxis, "success_ratio_30d", successAxis, "attempts_30d")),
		),
		Spreads: drawn(
			spread(t, "success_ratio", "Tasks by success", "The left tail is the hard tasks.", shareAxis("success")),
			spread(t, "median_time", "Tasks by median time", "The right tail is the slow tasks.", medianTimeAxis),
			spread(t, "solved", "Tasks by solved attempts", "The right tail is the most practised tasks.", countAxis("solved attempts")),
			spread(t, "unsolved", "Tasks by unsolved attempts", "The right tail is where most failures happen.", countAxis("unsolved attempts")),
		),
		Table: taskGrid(s), Shades: s.shadeKey(),
	}
}

func spread(t *table.Table, column, title, hint string, x chart.Axis) figure {
	c := chart.Histogram(x, "tasks",
		chart.Sample{Name: "all time", Ink: chart.Blue, Values: t.Col(column).Floats()},
		chart.Sample{Name: "last 30 days", Ink: chart.Sky, Values: t.Col(column + "_30d").Floats()})
	c.Height = smallChart
	return newFigure(title, hint, c)
}

func taskGrid(s *source) grid {
	l, t := &s.tasks, s.tasks.table
	fields := []field{l.nameField(), show(t, "level", "Level").verbatim(), show(t, "phase", "Phase").verbatim(), l.difficultyField()}
	for _, period := range [][2]string{{"", "all time"}, {"_30d", "30 days"}} {
		suffix, name := period[0], period[1]
		success, time := s.taskFields(suffix)
		fields = append(fields, show(t, "solved"+suffix, "Solved").sub(name), show(t, "unsolved"+suffix, "Unsolved").sub(name), success.sub(name), time.sub(name))
		if suffix == "" && s.retries() {
			fields = append(fields, show(t, "first_try_ratio", "Success").sub("first try"), show(t, "eventual_ratio", "Success").sub("in the end"))
		}
	}
	g := newGrid(l.listed, fields...).outOf(t.Rows(), "task", t).sortable()
	g.anchor, g.alias = rowAnchor, l.alias
	if g.Omitted != "" {
		g.Omitted += " They are those named elsewhere on this page, then the most attempted."
	}
	return g.reserving(rowsWhere(t, func(row int) bool { return !l.isListed[row] }))
}
