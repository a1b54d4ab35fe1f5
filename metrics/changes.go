package metrics

import (
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func (f *figures) changesTable() *table.Table {
	type change = changes.Change
	rows, reason := f.findings.Changes, "No edit is in the catalogues or in the settings' [[changes]], and no task's history shows a step."
	if !f.Dated {
		reason = noDates
	}
	tasks := table.Map(rows, func(c change) int { return c.Task })
	floats := func(key table.Key[float64], value func(change) float64) table.Column {
		return key.With(table.Map(rows, value))
	}
	return f.explain(schema.ChangesTable.New(
		f.taskColumn(tasks), f.nameColumn(tasks),
		schema.Date.Means("The first day after the change. Of an edit in the catalogues that left no step, the last day of the export that shows it.").
			With(table.Map(rows, func(c change) arrow.Date32 { return c.Day })),
		schema.Source.With(table.Map(rows, func(c change) schema.ChangeSource { return c.Source })),
		schema.ChangeNote.With(table.Map(rows, func(c change) string { return c.Note })),
		schema.HelpVerdict.With(table.Map(rows, func(c change) schema.ChangeVerdict { return c.Verdict })),
		schema.StudentsNeeded.With(mapWhere(rows, func(c change) bool { return c.Needed > 0 }, func(c change) int { return c.Needed })),
		schema.Caveat.Means("Why more students would not settle the verdict.").With(table.Map(rows, func(c change) string { return c.Caveat })),
		schema.BeforeStudents.With(table.Map(rows, func(c change) int { return int(c.Tries.Before.Count) })),
		schema.AfterStudents.With(table.Map(rows, func(c change) int { return int(c.Tries.After.Count) })),
		floats(schema.BeforeRatio, func(c change) float64 { return c.Tries.Before.Mean() }),
		floats(schema.AfterRatio, func(c change) float64 { return c.Tries.After.Mean() }),
	).Add(effectColumns(table.Map(rows, func(c change) contrast.Effects { return c.Effects }), contrast.Critical95)...).Add(
		floats(schema.BeforeTime, func(c change) float64 { return math.Exp(c.Solves.Before.Mean()) }),
		floats(schema.AfterTime, func(c change) float64 { return math.Exp(c.Solves.After.Mean()) }),
		floats(schema.BeforeLeaving, func(c change) float64 { return c.Stays.Before.Mean() }),
		floats(schema.AfterLeaving, func(c change) float64 { return c.Stays.After.Mean() }),
	), reason)
}

// effectColumns are those of every comparison. Time and leaving get a direction from so many standard errors on.
func effectColumns(rows []contrast.Effects, critical float64) []table.Column {
	type effects = contrast.Effects
	floats := func(key table.Key[float64], value func(effects) float64) table.Column {
		return key.With(table.Map(rows, value))
	}
	return []table.Column{
		floats(schema.Effect, func(e effects) float64 { return e.Success.Value }),
		floats(schema.EffectSE, func(e effects) float64 { return e.Success.SE() }),
		floats(schema.EffectLow, func(e effects) float64 { return e.Success.Value - e.Success.Margin() }),
		floats(schema.EffectHigh, func(e effects) float64 { return e.Success.Value + e.Success.Margin() }),
		floats(schema.EffectPoints, func(e effects) float64 { return 100 * e.Gain }),
		floats(schema.TimeRatio, func(e effects) float64 { return math.Exp(e.Time.Value) }),
		floats(schema.TimeRatioLow, func(e effects) float64 { return math.Exp(e.Time.Value - e.Time.Margin()) }),
		floats(schema.TimeRatioHigh, func(e effects) float64 { return math.Exp(e.Time.Value + e.Time.Margin()) }),
		schema.TimeChange.With(table.Map(rows, func(e effects) schema.Direction { return directionOf(e.Time, critical) })),
		floats(schema.LeavingEffect, func(e effects) float64 { return e.Leaving.Value }),
		floats(schema.LeavingEffectSE, func(e effects) float64 { return e.Leaving.SE() }),
		schema.LeavingChange.With(table.Map(rows, func(e effects) schema.Direction { return directionOf(e.Leaving, critical) })),
	}
}

// directionOf is empty for what is unknown. In a large log even a trifle is beyond chance, so an effect must also be of some size.
func directionOf(effect contrast.Estimate, critical float64) schema.Direction {
	if !effect.IsKnown() {
		return ""
	}
	margin := max(critical*effect.SE(), leastAmountChange)
	return direction(effect.Value, margin, margin)
}
