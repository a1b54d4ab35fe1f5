package page

import (
	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

const (
	mostGroups      = 300
	mostGroupsDrawn = 12
)

type groupsView struct {
	Figures []figure
	Table   grid
}

func groups(s *source) groupsView {
	t := s.table("groups")
	largest, which := highest(t.Col("students"), allRows(t), mostGroupsDrawn), ""
	largest = highest(t.Col("success_ratio"), largest, len(largest))
	if t.Rows() > len(largest) {
		which = " The " + formatCount(len(largest)) + " largest groups."
	}
	interval := func(f field, low, high string) field {
		return f.with(func(c *cell, row int) {
			if r := (record{t, row}); r.Has(low) {
				c.aside = r.Show(low) + " to " + r.Show(high)
			}
		}).sub("95% interval")
	}
	return groupsView{
		Figures: drawn(
			newFigure("Success by group", "Where the lines overlap much, the groups may not differ."+which,
				intervalsChart(t, largest, chart.Axis{Title: "attempts solved", Scale: chart.Percent}, "success_ratio", "success_low", "success_high")),
			newFigure("Ability by group", "Unlike success, it allows for which tasks a group attempted."+which,
				intervalsChart(t, largest, chart.Axis{Title: "mean ability (logits)"}, "ability", "ability_low", "ability_high")),
		),
		Table: topGrid(t, mostGroups, show(t, "group", "Group"), show(t, "students", "Students"), show(t, "attempts", "Attempts"),
			interval(show(t, "success_ratio", "Success"), "success_low", "success_high"), show(t, "median_time", "Median time"),
			interval(show(t, "ability", "Ability"), "ability_low", "ability_high")).sortable(),
	}
}

func intervalsChart(t *table.Table, rows []int, x chart.Axis, value, low, high string) chart.Chart {
	floats := func(column string) []float64 { return table.Map(rows, t.Col(column).Float) }
	notes := table.Map(records(t, rows), func(r record) chart.Note { return chart.Note{Tip: r.Text("group") + ": " + r.Show(value)} })
	places := rowPlaces(len(rows))
	return rowsChart(table.Map(rows, t.Col("group").Text), x,
		chart.Spans{Name: "95% interval", Ink: chart.Sky, From: floats(low), To: floats(high), Y: places},
		chart.Dots{Name: "estimate", Ink: chart.Blue, X: floats(value), Y: places, Notes: notes})
}
