package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
)

// The limits on a user's section. Its CSV file has everything.
const (
	mostOwnRows   = 500
	mostOwnCells  = 10_000
	mostOwnPoints = 2000
	mostOwnBars   = 30
	mostOwnLabels = 10
)

type ownView struct {
	Section table.Section
	Figure  *figure
	Table   grid
}

func ownSection(section table.Section, zone *time.Location) ownView {
	view := ownView{Section: section}
	if section.Error != "" || len(section.Table.Columns) == 0 {
		return view
	}
	t := section.Table
	fields := table.Map(t.Columns, func(column table.Column) field { return ownField(column, zone) })
	view.Table = topGrid(t, min(mostOwnRows, mostOwnCells/len(t.Columns)), fields...).sortable()
	view.Table.alias = func(row int) string { return searchTerms(fields, row) }
	if section.Chart != nil && t.Rows() > 0 {
		f := ownFigure(t, *section.Chart, zone)
		view.Figure = &f
	}
	return view
}

// searchTerms lets a row be found by its dates, also in their ISO form, and by its whole numbers. Its text is searched anyway.
func searchTerms(fields []field, row int) string {
	var terms []string
	for _, f := range fields {
		if kind := f.column.Kind; !f.column.IsNull(row) && (kind == table.KindDate || kind == table.KindTime || kind == table.KindInteger) {
			var c cell
			f.fill(&c, row)
			terms = append(terms, c.text)
			if kind == table.KindDate {
				terms = append(terms, f.column.Text(row))
			}
		}
	}
	return strings.Join(terms, " ")
}

// ownField shows a column of unknown meaning: a whole number may be a year or an id, and a small one may matter.
func ownField(column table.Column, zone *time.Location) field {
	f := showColumn(column, cmp.Or(column.Title, column.Name))
	f.defined = nil
	switch column.Kind {
	case table.KindInteger:
		return f.verbatim()
	case table.KindTime:
		if holdsInstants(column) {
			f = f.sub(zone.String())
		}
		return f.with(func(c *cell, row int) {
			if !column.IsNull(row) {
				c.text = onClock(column, row, zone).Format(time.DateTime)
			}
		})
	case table.KindNumber:
		return f.with(func(c *cell, _ int) {
			if size := math.Abs(c.value); size < 1 {
				c.text = strconv.FormatFloat(c.value, 'g', 3, 64)
			} else if size < 1e15 {
				c.text = strconv.FormatFloat(math.Round(c.value*100)/100, 'f', -1, 64)
			}
		})
	}
	return f
}

func ownFigure(t *table.Table, spec table.Chart, zone *time.Location) figure {
	inRows, limit := isCategory(t.Col(spec.X)) && spec.Kind != table.LineChart, mostOwnPoints
	if inRows {
		limit = mostOwnBars
	}
	rows := first(allRows(t), limit)
	hint := "The table below has the values."
	if len(rows) < t.Rows() {
		hint = "The first " + formatCount(len(rows)) + " of " + formatCount(t.Rows()) + " rows."
	}
	if ownScale(t, spec.Y...) != chart.Percent && slices.ContainsFunc(spec.Y, func(name string) bool { return ownScale(t, name) == chart.Percent }) {
		hint += " Beside other numbers, a ratio of 100% is drawn as 1."
	}
	title := strings.Join(spec.Y, ", ") + " by " + spec.X
	if inRows {
		return newFigure(title, hint, ownRows(t, spec, rows))
	}
	return newFigure(title, hint, ownSeries(t, spec, rows, zone))
}

func isCategory(column table.Column) bool {
	return column.Kind == table.KindText || column.Kind == table.KindBool
}

// ownScale is that of an axis for the columns: percentages if all are ratios, as in the table.
func ownScale(t *table.Table, names ...string) chart.Scale {
	if slices.ContainsFunc(names, func(name string) bool { return t.Col(name).Kind != table.KindRatio }) {
		return chart.Number
	}
	return chart.Percent
}

// ownRows gives each category a row, where its name has room.
func ownRows(t *table.Table, spec table.Chart, rows []int) chart.Chart {
	places, thickness := rowPlaces(len(rows)), 0.44/float64(len(spec.Y))
	var layers []chart.Layer
	for i, name := range spec.Y {
		values, ink := table.Map(rows, t.Col(name).Float), chart.Series(i)
		if spec.Kind != table.BarChart {
			layers = append(layers, chart.Dots{Name: name, Ink: ink, X: values, Y: places})
			continue
		}
		bars := chart.Boxes{Name: name, Ink: ink}
		var c cell
		shown := ownField(t.Col(name), time.UTC)
		for row, value := range values {
			shown.fill(&c, row)
			top := places[row] + 0.16 - float64(i)*thickness
			bars.Boxes = append(bars.Boxes, chart.Box{Right: value, Top: top, Bottom: top - thickness, Tip: name + ": " + c.text})
		}
		layers = append(layers, bars)
	}
	return rowsChart(table.Map(rows, t.Col(spec.X).Text), chart.Axis{Scale: ownScale(t, spec.Y...)}, layers...)
}

// ownSeries draws along an axis of numbers or dates, or of categories in the order of the rows.
func ownSeries(t *table.Table, spec table.Chart, rows []int, zone *time.Location) chart.Chart {
	column := t.Col(spec.X)
	c := chart.Chart{Height: 260, X: chart.Axis{Title: spec.X, Scale: ownScale(t, spec.X)}, Y: chart.Axis{Scale: ownScale(t, spec.Y...)}}
	place := column.Float
	if isCategory(column) {
		c.X.Names = table.Map(rows, column.Text)
		place, c.X.Ticks = func(row int) float64 { return float64(row) }, categoryTicks(c.X.Names)
	}
	if column.Kind == table.KindDate || column.Kind == table.KindTime {
		c.X.Scale = chart.Dates
		place = func(row int) float64 {
			if column.IsNull(row) {
				return math.NaN()
			}
			return float64(onClock(column, row, zone).Unix()) / (24 * 60 * 60)
		}
	}
	rows = shortlist.Highest(table.Number("", "", "", table.Map(rows, place)), rows, len(rows))
	x := table.Map(rows, place)
	if column.Kind == table.KindInteger && spec.Kind == table.BarChart && len(rows) <= mostOwnLabels {
		c.X.Ticks = table.Map(rows, func(row int) chart.Tick { return chart.Tick{Value: place(row), Label: column.Text(row)} })
	}
	for i, name := range spec.Y {
		y, ink := table.Map(rows, t.Col(name).Float), chart.Series(i)
		switch spec.Kind {
		case table.LineChart:
			c.Layers = append(c.Layers, chart.Line{Name: name, Ink: ink, X: x, Y: y})
		case table.ScatterChart:
			c.Layers = append(c.Layers, chart.Dots{Name: name, Ink: ink, X: x, Y: y, Radius: 3})
		default:
			width := 0.8 * leastGap(x) / float64(len(spec.Y))
			left := table.Map(x, func(at float64) float64 { return at + width*(float64(i)-float64(len(spec.Y))/2) })
			c.Layers = append(c.Layers, chart.Bars(name, ink, left, table.Map(left, func(at float64) float64 { return at + width }), nil, y))
		}
	}
	return c
}

// categoryTicks labels evenly spaced categories, as many as fit on a phone.
func categoryTicks(labels []string) (ticks []chart.Tick) {
	const letters, longestLabel = 48, 14
	longest := slices.Max(table.Map(labels, utf8.RuneCountInString))
	fit := letters / (min(longest, longestLabel) + 2)
	for i := 0; i < len(labels); i += (len(labels) + fit - 1) / fit {
		label := labels[i]
		if runes := []rune(label); len(runes) > longestLabel {
			label = string(runes[:longestLabel-1]) + "…"
		}
		ticks = append(ticks, chart.Tick{Value: float64(i), Label: label})
	}
	return ticks
}

// leastGap is the least distance between unequal values that are in descending order; 1 if there are no two.
func leastGap(values []float64) float64 {
	least := math.Inf(1)
	for i := 1; i < len(values); i++ {
		if gap := values[i-1] - values[i]; gap > 0 {
			least = min(least, gap)
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	return least
}
