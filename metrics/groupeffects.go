package metrics

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const fewGroups = "The attempts have fewer than two groups."

// groupColumns names some groups and, beside each, the reference.
func (f *figures) groupColumns(indexes []int) []table.Column {
	c := f.findings.Groups
	return []table.Column{
		schema.Group.With(table.Map(indexes, func(group int) string { return c.Names[group] })),
		schema.Reference.With(table.Map(indexes, func(int) string { return c.Names[c.Reference] })),
	}
}

func (f *figures) groupEffectsTable() *table.Table {
	const significance = 0.05
	var rows []groups.Effect
	if c := f.findings.Groups; c != nil {
		rows = c.Effects()
	}
	critical := -distuv.UnitNormal.Quantile(significance / 2 / float64(max(1, len(rows))))
	return f.explain(schema.GroupEffectsTable.New(f.groupColumns(table.Map(rows, func(e groups.Effect) int { return e.Group }))...).Add(
		schema.Students.Means("Students with an attempt in the group.").With(table.Map(rows, func(e groups.Effect) int { return e.Students })),
		schema.ComparedHow.With(table.Map(rows, func(e groups.Effect) schema.Basis { return e.Basis })),
		schema.Standing.Means("Up or down where success differs beyond chance, allowing for the number of groups, or else ~.").
			With(table.Map(rows, func(e groups.Effect) schema.Direction { return directionOf(e.Success, critical) })),
	).Add(effectColumns(table.Map(rows, func(e groups.Effect) contrast.Effects { return e.Effects }), critical)...), fewGroups)
}

func (f *figures) taskGroupsTable() *table.Table {
	var rows []*groups.Cell
	reason := fewGroups
	if c := f.findings.Groups; c != nil {
		reason = "No task has enough students both in the reference and in another group."
		for i := range c.Cells {
			if c.Cells[i].Effect.IsKnown() {
				rows = append(rows, &c.Cells[i])
			}
		}
	}
	floats := func(key table.Key[float64], value func(*groups.Cell) float64) table.Column {
		return key.With(table.Map(rows, func(c *groups.Cell) float64 { return fourDecimals(value(c)) }))
	}
	return f.explain(schema.TaskGroupsTable.New(f.taskColumn(table.Map(rows, func(c *groups.Cell) int { return c.Task }))).
		Add(f.groupColumns(table.Map(rows, func(c *groups.Cell) int { return c.Group }))...).Add(
		schema.Students.Means("The group's students who tried the task.").With(table.Map(rows, func(c *groups.Cell) int { return int(c.Tries.Count) })),
		floats(schema.FirstTryRatio, func(c *groups.Cell) float64 { return c.Tries.Mean() }),
		floats(schema.ReferenceRatio, func(c *groups.Cell) float64 { return c.Reference.Mean() }),
		floats(schema.Effect.Means("How much easier the task is for the group than for the reference's students of the same ability."),
			func(c *groups.Cell) float64 { return c.Effect.Value }),
		floats(schema.EffectSE, func(c *groups.Cell) float64 { return c.Effect.SE() }),
		schema.EffectClass.With(table.Map(rows, func(c *groups.Cell) string { return groups.Class(c.Effect) })),
	), reason)
}

// studentGroups names each student's latest group.
func (s *source) studentGroups() []string {
	latest := slices.Repeat([]int32{history.None}, s.log.Students.Len())
	for i, group := range s.attempts.Attributes[history.Group] {
		if group != history.None {
			latest[s.attempts.Student[i]] = group
		}
	}
	names := s.log.Dictionaries[history.Group]
	return table.Map(latest, func(group int32) string { return history.At(names, int(group)) })
}
