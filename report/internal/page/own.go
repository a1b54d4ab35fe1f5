package page

import (
	"cmp"
	"math"
	"strconv"
	"strings"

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

func ownSection(section table.Section) ownView {
	view := ownView{Section: section}
	if section.Error != "" || len(section.Table.Columns) == 0 {
		return view
	}
	t := section.Table
	view.Table = topGrid(t, min(mostOwnRows, mostOwnCells/len(t.Columns)), table.Map(t.Columns, ownField)...).sortable()
	if section.Chart != nil && t.Rows() > 0 {
		f := ownFigure(t, *section.Chart)
		view.Figure = &f
	}
	return view
}

// ownField shows a column of unknown meaning: a whole number may be a year or an id, and a small one may matter.
func ownField(column table.Column) field {
	f := showColumn(column, cmp.Or(column.Title, column.Name))
	f.defined = nil
	switch column.Kind {
	case table.KindInteger:
		return f.verbatim()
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

func ownFigure(t *table.Table, spec table.Chart) figure {
	x := t.Col(spec.X)
	draw, limit := ownSeries, mostOwnPoints
	if x.Kind == table.KindText || x.Kind == table.KindBool {
		draw, limit = ownRows, mostOwnBars
	}
	rows := first(allRows(t), limit)
	hint := "The table below has the values."
	if len(rows) < t.Rows() {
		hint = "The first " + formatCount(len(rows)) + " of " + formatCount(t.Rows()) + " rows."
	}
	return newFigure(strings.Join(spec.Y, ", ")+" by "+spec.X, hint, draw(t, spec, rows))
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
		for row, value := range values {
			top := places[row] + 0.16 - float64(i)*thickness
			bars.Boxes = append(bars.Boxes, chart.Box{Right: value, Top: top, Bottom: top - thickness, Tip: name + ": " + t.Col(name).Text(row)})
		}
		layers = append(layers, bars)
	}
	return rowsChart(table.Map(rows, t.Col(spec.X).Text), chart.Axis{}, layers...)
}

// ownSeries draws along an axis of numbers or dates.
func ownSeries(t *table.Table, spec table.Chart, rows []int) chart.Chart {
	column := t.Col(spec.X)
	c := chart.Chart{Height: 260, X: chart.Axis{Title: spec.X}}
	place := column.Float
	if column.Kind == table.KindDate || column.Kind == table.KindTime {
		c.X.Scale = chart.Dates
		place = func(row int) float64 {
			if column.IsNull(row) {
				return math.NaN()
			}
			return float64(column.Time(row).Unix()) / (24 * 60 * 60)
		}
	}
	rows = highest(table.Number("", "", "", table.Map(rows, place)), rows, len(rows))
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
