package page

import (
	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	mostGroups      = 300
	mostGroupsDrawn = 12
)

type groupsView struct {
	Effects groupEffectsView
	Figures []figure
	Table   grid
}

func groups(s *source) groupsView {
	t := s.table(schema.GroupsTable)
	largest, which := shortlist.Highest(t.Of(schema.Students), allRows(t), mostGroupsDrawn), ""
	largest = shortlist.Highest(t.Of(schema.SuccessRatio), largest, len(largest))
	if t.Rows() > len(largest) {
		which = " The " + formatCount(len(largest)) + " largest groups."
	}
	interval := func(f field, low, high table.AnyKey) field {
		return f.with(func(c *cell, row int) {
			if r := t.Row(row); r.Has(low) {
				c.aside = formatCell(r, low) + " to " + formatCell(r, high)
			}
		}).sub("95% interval")
	}
	return groupsView{
		Effects: groupEffects(s),
		Figures: drawn(
			newFigure("Success by group", "Where the lines overlap much, the groups may not differ."+which,
				intervalsChart(t, largest, chart.Axis{Title: "attempts solved", Scale: chart.Percent}, schema.SuccessRatio, schema.SuccessLow, schema.SuccessHigh)),
			newFigure("Ability by group", "Unlike success, it allows for which tasks a group attempted."+which,
				intervalsChart(t, largest, chart.Axis{Title: "mean ability (logits)"}, schema.Ability, schema.AbilityLow, schema.AbilityHigh)),
		),
		Table: topGrid(t, mostGroups, show(t, schema.Group, "Group"), show(t, schema.Students, "Students"), show(t, schema.Attempts, "Attempts"),
			interval(show(t, schema.SuccessRatio, "Success"), schema.SuccessLow, schema.SuccessHigh), show(t, schema.MedianTime, "Median time"),
			interval(show(t, schema.Ability, "Ability"), schema.AbilityLow, schema.AbilityHigh)).sortable(),
	}
}

func intervalsChart(t *table.Table, rows []int, x chart.Axis, value, low, high table.AnyKey) chart.Chart {
	floats := func(key table.AnyKey) []float64 { return table.Map(rows, t.Of(key).Float) }
	notes := table.Map(table.Map(rows, t.Row), func(r table.Row) chart.Note { return chart.Note{Tip: schema.Group.At(r) + ": " + formatCell(r, value)} })
	places := rowPlaces(len(rows))
	return rowsChart(table.Map(rows, t.Of(schema.Group).Text), x,
		chart.Spans{Name: "95% interval", Ink: chart.Sky, From: floats(low), To: floats(high), Y: places},
		chart.Dots{Name: "estimate", Ink: chart.Blue, X: floats(value), Y: places, Notes: notes})
}
