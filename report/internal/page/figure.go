package page

import (
	"html/template"
	"math"
	"slices"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// figure is a chart with its title and a line on how to read it.
type figure struct {
	Title, Hint string
	Legend      []chart.Key
	// SVG is empty when there is nothing to draw.
	SVG template.HTML
}

func newFigure(title, hint string, c chart.Chart) figure {
	return figure{Title: title, Hint: hint, Legend: c.Legend(), SVG: template.HTML(c.SVG(title))}
}

// drawn keeps the figures that have something to show.
func drawn(figures ...figure) []figure {
	return slices.DeleteFunc(figures, func(f figure) bool { return f.SVG == "" })
}

const smallChart = 160

var (
	dateAxis       = chart.Axis{Scale: chart.Dates}
	medianTimeAxis = chart.Axis{Title: "median time", Scale: chart.Duration}
	difficultyAxis = chart.Axis{Title: "difficulty (logits)"}
)

func countAxis(title string) chart.Axis { return chart.Axis{Title: title, Scale: chart.Count} }

// shareAxis runs from 0 to 100%.
func shareAxis(title string) chart.Axis {
	return chart.Axis{Title: title, Scale: chart.Percent, Include: []float64{0, 1}}
}

// timesChart stacks unsolved attempts on solved ones, in bins of time. values gives a column of the bins.
func timesChart(height int, values func(table.AnyKey) []float64) chart.Chart {
	from, to, solved := values(schema.FromSeconds), values(schema.ToSeconds), values(schema.Solved)
	return chart.Chart{
		Height: height, X: chart.Axis{Scale: chart.Duration}, Y: countAxis("attempts"),
		Layers: []chart.Layer{
			chart.Bars("solved", chart.Blue, from, to, nil, solved),
			chart.Bars("unsolved", chart.Orange, from, to, solved, values(schema.Unsolved)),
		},
	}
}

// mostPoints is where weighed turns to a line: years of dots would merge, and weigh on the page.
const mostPoints = 60

// weighed draws points that grow with their counts, so that a figure from few cases looks slight.
func weighed(name string, x, y, counts []float64) chart.Layer {
	if len(x) > mostPoints {
		return chart.Line{Name: name, Ink: chart.Blue, Thin: true, X: x, Y: y, Counts: counts}
	}
	_, most := span(counts)
	radii := table.Map(counts, func(n float64) float64 { return dotRadius(n, most) })
	return chart.Dots{Name: name, Ink: chart.Blue, X: x, Y: y, Radii: radii, Counts: counts}
}

func dotRadius(count, most float64) float64 {
	const fullSizeCount, leastRadius, radiusRange = 30, 1.2, 3
	return leastRadius + radiusRange*math.Sqrt(count/max(most, fullSizeCount))
}

// rowsChart lays out labelled rows from the top down. Its layers place row i at rowPlaces[i].
func rowsChart(labels []string, x chart.Axis, layers ...chart.Layer) chart.Chart {
	return chart.Chart{
		Height: rowsHeight(len(labels)), X: x, Y: chart.Axis{Scale: chart.Hidden},
		Layers: append([]chart.Layer{chart.RowLabels(labels)}, layers...),
	}
}

func rowsHeight(rows int) int { return 50 + chart.RowHeight*rows }

func rowPlaces(rows int) []float64 {
	places := make([]float64, rows)
	for i := range places {
		places[i] = -float64(i)
	}
	return places
}
