package metrics

import (
	"math"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// measure is a row of this_week: an amount, or a ratio of trials.
type measure struct {
	key    table.AnyKey
	unit   schema.MeasureUnit
	amount func(*window) float64
	trials func(*window) trials
}

var measures = []measure{
	{key: schema.ActiveStudents, amount: func(w *window) float64 { return w.active }},
	{key: schema.NewStudents, amount: func(w *window) float64 { return w.newcomers }},
	{key: schema.Attempts, amount: func(w *window) float64 { return w.all.n }},
	{key: schema.Solved, amount: func(w *window) float64 { return w.all.successes }},
	{key: schema.SuccessRatio, unit: schema.AsRatio, trials: func(w *window) trials { return w.all }},
	{key: schema.SolvingHours, unit: schema.AsHours, amount: func(w *window) float64 { return w.seconds / secondsPerHour }},
	{key: schema.FirstTryRatio, unit: schema.AsRatio, trials: func(w *window) trials { return w.first }},
	{key: schema.EventualRatio, unit: schema.AsRatio, trials: func(w *window) trials { return w.eventual }},
}

func (m measure) newNoise() noise {
	if m.trials != nil {
		return &ratioNoise{trials: m.trials}
	}
	return &amountNoise{amount: m.amount}
}

// over returns the measure's mean over some windows. A ratio pools them, so that one with a handful of attempts has a
// handful's weight.
func (m measure) over(windows []window) float64 {
	sum := sumOf(windows)
	if m.trials == nil {
		return share(m.amount(&sum), float64(len(windows)))
	}
	t := m.trials(&sum)
	return share(t.successes, t.n)
}

type weekRow struct {
	measure
	value, previous, usual, expected, usualExpected float64
	change                                          schema.Direction
}

func (w *thisWeek) rows() []weekRow {
	if !w.source.Dated {
		return nil
	}
	total, undefined := w.total, math.NaN()
	compared := w.keepCompared(&total)
	return each(len(measures), func(i int) weekRow {
		r := weekRow{measures[i], undefined, undefined, undefined, undefined, undefined, ""}
		if r.unit == schema.AsHours && w.source.attempts.Time == nil {
			return r
		}
		r.value, r.previous, r.usual = r.over(compared[:1]), r.over(w.total[1:1+min(1, w.earlier)]), r.over(compared[1:])
		if w.cutShort && r.trials == nil {
			r.previous, r.usual = undefined, undefined
		}
		if r.key.Name() == schema.SuccessRatio.Name() {
			var earlier taskMix
			for _, mix := range w.mixes[1:] {
				earlier.merge(mix)
			}
			r.expected, r.usualExpected = w.mixes[0].expected(), earlier.expected()
		}
		if !math.IsNaN(r.value - r.usual) {
			r.change = w.noises[i].change(compared)
		}
		return r
	})
}

// table sets this week against the earlier ones.
func (w *thisWeek) table() *table.Table {
	rows := w.rows()
	id, value, previous, usual := schema.ThisWeekTable, schema.ThisWeek, schema.WeekBefore, schema.UsualWeek
	if w.isTerm {
		id.Title, id.About = "This period", "The days from --from to the as-of date, against as many days before them."
		value = value.Titled("This period").Means("The measure over the period.")
		previous = previous.Titled("Period before").Means("The measure over as many days before it.")
		usual = usual.Titled("Usual").Means("The same as for the period before.")
	}
	return w.source.explain(id.New(
		schema.Measure.With(table.Map(rows, func(r weekRow) string { return r.key.Name() })),
		schema.MeasureLabel.With(table.Map(rows, func(r weekRow) string { return r.key.Title() })),
		schema.Unit.With(table.Map(rows, func(r weekRow) schema.MeasureUnit { return r.unit })),
		value.With(table.Map(rows, func(r weekRow) float64 { return r.value })),
		previous.With(table.Map(rows, func(r weekRow) float64 { return r.previous })),
		usual.With(table.Map(rows, func(r weekRow) float64 { return r.usual })),
		schema.Expected.With(table.Map(rows, func(r weekRow) float64 { return r.expected })),
		schema.UsualExpected.With(table.Map(rows, func(r weekRow) float64 { return r.usualExpected })),
		schema.Change.With(table.Map(rows, func(r weekRow) schema.Direction { return r.change })),
	), noDates)
}
