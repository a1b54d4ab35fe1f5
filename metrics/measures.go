package metrics

import (
	"math"

	"example.com/pipeline/table"
)

// measure is a row of this_week: an amount, or a ratio of trials.
type measure struct {
	name, label, unit string
	amount            func(*window) float64
	trials            func(*window) trials
}

const (
	measuredAsRatio = "ratio"
	measuredInHours = "hours"
)

var measures = []measure{
	{name: "active_students", label: "Active students", amount: func(w *window) float64 { return w.active }},
	{name: "new_students", label: "New students", amount: func(w *window) float64 { return w.newcomers }},
	{name: "attempts", label: "Attempts", amount: func(w *window) float64 { return w.all.n }},
	{name: "solved", label: "Solved", amount: func(w *window) float64 { return w.all.successes }},
	{name: "success_ratio", label: "Success", unit: measuredAsRatio, trials: func(w *window) trials { return w.all }},
	{name: "solving_hours", label: "Solving hours", unit: measuredInHours, amount: func(w *window) float64 { return w.seconds / secondsPerHour }},
	{name: "first_try_ratio", label: "First-try success", unit: measuredAsRatio, trials: func(w *window) trials { return w.first }},
	{name: "eventual_ratio", label: "Eventual success", unit: measuredAsRatio, trials: func(w *window) trials { return w.eventual }},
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
	change                                          string
}

func (w *Week) rows() []weekRow {
	if !w.source.dated {
		return nil
	}
	total, undefined := w.total, math.NaN()
	compared := w.keepCompared(&total)
	return each(len(measures), func(i int) weekRow {
		r := weekRow{measures[i], undefined, undefined, undefined, undefined, undefined, ""}
		if r.unit == measuredInHours && w.source.attempts.Time == nil {
			return r
		}
		r.value, r.previous, r.usual = r.over(compared[:1]), r.over(w.total[1:1+min(1, w.earlier)]), r.over(compared[1:])
		if r.name == "success_ratio" {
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

// Table sets this week against the earlier ones.
func (w *Week) Table() *table.Table {
	rows := w.rows()
	text := func(name, title, meaning string, value func(weekRow) string) table.Column {
		return table.Text(name, title, meaning, table.Map(rows, value))
	}
	number := func(name, title, meaning string, value func(weekRow) float64) table.Column {
		return table.Number(name, title, meaning, table.Map(rows, value))
	}
	return w.source.explain(table.New("this_week", "This week",
		"The seven days that end on the as-of date, against up to four such weeks before them.",
		text("measure", "Measure", "What the row measures. Eventual success here is within the same week as the first try.",
			func(r weekRow) string { return r.name }),
		text("label", "Label", "The measure in words.", func(r weekRow) string { return r.label }),
		text("unit", "Unit", "Whether the row holds ratios or hours; empty for counts.", func(r weekRow) string { return r.unit }),
		number("value", "This week", "The measure over the last seven days.", func(r weekRow) float64 { return r.value }),
		number("previous", "Week before", "The measure over the seven days before those.", func(r weekRow) float64 { return r.previous }),
		number("usual", "Usual week", "The mean of the earlier weeks that have attempts; for a ratio, each weighs by its attempts.",
			func(r weekRow) float64 { return r.usual }),
		number("expected", "Expected", "For success, what this week's tasks predict from their record before it.",
			func(r weekRow) float64 { return r.expected }),
		number("usual_expected", "Usual expected", "What the earlier weeks' tasks predict.", func(r weekRow) float64 { return r.usualExpected }),
		text("change", "Change", "Up or down against the usual week, or ~ within the noise. A ratio must also change with the tasks held alike.",
			func(r weekRow) string { return r.change }),
	), noDates)
}
