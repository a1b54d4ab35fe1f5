package page

import (
	"math"
	"slices"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const mostDiffering = 10

// groupEffectsView sets the groups against the reference. Its Reference is empty with fewer than two.
type groupEffectsView struct {
	Reference string
	// Paired is whether any group is compared within students.
	Paired bool
	Figure figure
	Table  grid
	// Tasks lists the clearest of the Differing pairs of a task and a group, out of all that were Tested.
	Tasks             grid
	Tested, Differing int
}

func groupEffects(s *source) (view groupEffectsView) {
	t := s.table(schema.GroupEffectsTable)
	if t.Rows() == 0 {
		return view
	}
	view.Reference = schema.Reference.At(t.Row(0))
	basis := schema.ComparedHow.In(t)
	view.Paired = slices.ContainsFunc(allRows(t), func(row int) bool {
		return basis.At(row) == schema.WithinStudents || basis.At(row) == schema.WithinStudentsOwnTasks
	})
	known := rowsWhere(t, func(row int) bool { return t.Row(row).Has(schema.Effect) })
	largest, hint := shortlist.Highest(t.Of(schema.Students), known, mostGroupsDrawn), "To the right of 0, the group does better at the same tasks."
	if len(known) > len(largest) {
		hint += " The " + formatCount(len(largest)) + " largest groups."
	}
	view.Figure = newFigure("Against "+view.Reference, hint, intervalsChart(t, shortlist.Highest(t.Of(schema.Effect), largest, len(largest)),
		chart.Axis{Title: "difference in success (logits)", Include: []float64{0}}, schema.Effect, schema.EffectLow, schema.EffectHigh))
	beside := func(f field, aside func(table.Row) string) field {
		return f.with(func(c *cell, row int) {
			if !f.column.IsNull(row) {
				c.aside = aside(t.Row(row))
			}
		}).sub("95% interval")
	}
	inWords := func(key table.Key[schema.Direction], head, up, down string) field {
		return show(t, key, head).with(func(c *cell, row int) { c.text = directionWord(key.At(t.Row(row)), up, down) })
	}
	view.Table = topGrid(t, mostGroups, show(t, schema.Group, "Group"), inWords(schema.Standing, "Success", "higher", "lower"),
		show(t, schema.EffectPoints, "Points").withSign(1), beside(show(t, schema.Effect, "Logits").withSign(usualPlaces), effectInterval),
		beside(show(t, schema.TimeRatio, "Times as long"), timeInterval), inWords(schema.LeavingChange, "Leaving", "more", "less"),
		show(t, schema.ComparedHow, "Compared")).sortable()
	view.addTasks(s)
	return view
}

func (v *groupEffectsView) addTasks(s *source) {
	t := s.table(schema.TaskGroupsTable)
	class, effect, standardError := schema.EffectClass.In(t), schema.Effect.In(t), schema.EffectSE.In(t)
	differing := rowsWhere(t, func(row int) bool { return class.At(row) != "A" })
	clarity := make([]float64, t.Rows())
	for _, row := range differing {
		clarity[row] = math.Abs(effect.At(row)) / standardError.At(row)
	}
	name := show(t, schema.Task, "Task").with(func(c *cell, _ int) {
		if task, known := s.tasks.byID[c.text]; known {
			c.text, c.link = s.tasks.name.Text(task), s.tasks.link(task)
		}
	})
	v.Tested, v.Differing = t.Rows(), len(differing)
	v.Tasks = newGrid(shortlist.Highest(table.Number("", "", "", clarity), differing, mostDiffering), name, show(t, schema.Group, "Group"), show(t, schema.Students, "Students"),
		show(t, schema.FirstTryRatio, "Success").sub("first try"), show(t, schema.ReferenceRatio, "The reference's").sub("first try"),
		show(t, schema.Effect, "Logits").sub("at the same ability").withSign(usualPlaces).plusMinus(standardError.Column, usualPlaces),
		show(t, schema.EffectClass, "Class")).outOf(t.Rows(), "pair", t)
}

func (f field) withSign(places int) field {
	return f.with(func(c *cell, _ int) { c.text = signed(c.value, places) })
}
