package chart

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"

	"example.com/pipeline/table"
)

// readout is the values of a chart's lines at each place along X, which templates/values.js shows on hover, touch and focus.
type readout struct {
	// Steps lead from 0 to the first place and from each to the next, and Span is the axis from end to end. They are in days
	// where there are no Labels, since dates written out would weigh more than the chart.
	Steps  []int      `json:"steps"`
	Span   [2]float64 `json:"span"`
	Labels []string   `json:"labels,omitempty"`
	Series []readings `json:"series"`
}

// readings are a series' values and their counts of cases at each place, between bars.
type readings struct {
	Name   string `json:"name"`
	Ink    Ink    `json:"ink"`
	Values string `json:"values"`
	Counts string `json:"counts,omitempty"`
}

// series lists the layers that have one value at a place, and no tooltips of their own.
func (c Chart) series() (all []Line) {
	for _, layer := range c.Layers {
		line, _ := layer.(Line)
		if dots, are := layer.(Dots); are && dots.Notes == nil {
			line = Line{Name: dots.Name, Ink: dots.Ink, X: dots.X, Y: dots.Y, Counts: dots.Counts}
		}
		if len(line.X) == 0 || len(c.places(line)) < c.points(line) {
			continue
		}
		// A nameless line under the same dots only joins them.
		all = slices.DeleteFunc(all, func(under Line) bool { return under.Name == "" && &under.Y[0] == &line.Y[0] })
		all = append(all, line)
	}
	return all
}

func (c Chart) showsPoint(line Line, i int) bool { return c.X.shows(line.X[i]) && c.Y.shows(line.Y[i]) }

func (c Chart) points(line Line) (n int) {
	for i := range line.X {
		if c.showsPoint(line, i) {
			n++
		}
	}
	return n
}

// places are the values of X at which any of the lines has a point, in order.
func (c Chart) places(lines ...Line) (places []float64) {
	for _, line := range lines {
		for i, x := range line.X {
			if c.showsPoint(line, i) {
				places = append(places, x)
			}
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// readout is JSON that may stand between single quotes, or empty if the chart has no line to read.
func (c Chart) readout(x *plot.Axis) string {
	series := c.series()
	places := c.places(series...)
	if len(places) == 0 || c.Y.Scale == Hidden {
		return ""
	}
	r, last := readout{Span: [2]float64{x.Min, x.Max}}, 0
	inDays := c.X.Scale == Dates && !slices.ContainsFunc(places, func(day float64) bool { return day != math.Trunc(day) })
	for _, place := range places {
		at := int(place)
		if !inDays {
			at, r.Span, r.Labels = int(math.Round(x.Norm(place)*resolution)), [2]float64{0, resolution}, append(r.Labels, c.X.place(place))
		}
		r.Steps, last = append(r.Steps, at-last), at
	}
	for _, line := range series {
		r.Series = append(r.Series, c.readings(line, places))
	}
	text, _ := json.Marshal(r) // an axis has finite ends
	return strings.ReplaceAll(string(text), "'", `\u0027`)
}

func (c Chart) readings(line Line, places []float64) readings {
	values, counts := make([]string, len(places)), make([]string, len(places))
	for i, x := range line.X {
		if !c.showsPoint(line, i) {
			continue
		}
		place, _ := slices.BinarySearch(places, x)
		if values[place] = c.Y.Scale.exact(line.Y[i]); line.Counts != nil {
			counts[place] = Count.exact(line.Counts[i])
		}
	}
	join := func(texts []string) string { return strings.TrimRight(strings.Join(texts, "|"), "|") }
	return readings{line.Name, line.Ink, join(values), join(counts)}
}

// place names a value along the axis.
func (a Axis) place(value float64) string {
	switch i := int(value); {
	case float64(i) == value && i >= 0 && i < len(a.Names):
		return a.Names[i]
	case a.Scale == Dates:
		return dateOf(value).Format("2 Jan 2006 15:04")
	case a.Title == "":
		return a.Scale.exact(value)
	}
	return a.Title + ": " + a.Scale.exact(value)
}

// exact writes a value more finely than an axis is labelled.
func (s Scale) exact(value float64) string {
	var text string
	switch size := math.Abs(value); {
	case s == Duration:
		return table.FormatDuration(value)
	case s == Percent:
		text = strconv.FormatFloat(math.Round(size*1000)/10, 'f', -1, 64) + "%"
	case size < 1 || size >= 1e15:
		text = strconv.FormatFloat(size, 'g', 3, 64)
	default:
		text = humanize.Commaf(math.Round(size*100) / 100)
	}
	if value < 0 {
		return "−" + text
	}
	return text
}
