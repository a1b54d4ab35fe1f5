// Package chart draws gonum/plot charts as compact inline SVG in the report's one style.
//
// A chart has a fixed height and takes the width that the page gives it: the data area stretches while text and dots keep
// their size, so one drawing serves a phone, a desktop and paper. Colours and fonts are CSS classes (templates/chart.css).
// Undefined values are left out, and never an error.
package chart

import (
	"cmp"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Chart is layers of data over two axes. Later layers cover earlier ones.
type Chart struct {
	Height int // in pixels; 0 is the usual height
	X, Y   Axis
	Layers []Layer
}

// Layer is one kind of mark, such as a Line or Dots.
type Layer interface {
	measure(x, y *extent)
	draw(f frame)
	key() Key
}

// Key is an entry of a legend.
type Key struct {
	Name  string
	Ink   Ink
	Shape string // "line", "dashed", "dot" or "box"
}

const (
	usualHeight = 200
	// layoutWidth is the width for which a chart is laid out, before the page stretches it.
	layoutWidth = 600
)

// Legend lists the layers that have a name and something to show.
func (c Chart) Legend() []Key {
	var keys []Key
	for _, layer := range c.Layers {
		if x, y := c.measure(layer); layer.key().Name != "" && (!x.empty() || !y.empty()) {
			keys = append(keys, layer.key())
		}
	}
	return keys
}

// SVG returns the chart as an svg element that screen readers announce as label, or "" if it has no value to show.
// All text in it is escaped.
func (c Chart) SVG(label string) string {
	x, y := c.measure(c.Layers...)
	if x.empty() || y.empty() {
		return ""
	}
	height := vg.Length(cmp.Or(c.Height, usualHeight))
	p := plot.New()
	p.BackgroundColor = nil
	c.X.fit(&p.X, x, 0)
	c.Y.fit(&p.Y, y, height)
	svg := &canvas{height: height}
	p.Add(c.grid(), frame{chart: c, svg: svg})

	whole := draw.NewCanvas(svg, layoutWidth, height)
	below := whole
	if c.Y.Title != "" {
		below = draw.Crop(whole, 0, 0, 0, -lineHeight-6)
	}
	svg.area = p.DataCanvas(below).Rectangle
	// A title above the axis reads more easily than one turned on its side.
	whole.FillText(textStyle(axisTitle, draw.XLeft, draw.YTop), vg.Point{Y: height}, c.Y.Title)
	p.Draw(below)
	return svg.element(label, c.readout(&p.X))
}

func (c Chart) measure(layers ...Layer) (x, y extent) {
	x, y = newExtent(c.X), newExtent(c.Y)
	for _, layer := range layers {
		layer.measure(&x, &y)
	}
	return x, y
}

// grid rules the chart along the axis whose values are to be read off.
func (c Chart) grid() *plotter.Grid {
	grid, rule := &plotter.Grid{}, draw.LineStyle{Color: gridLine, Width: 1}
	switch {
	case c.Y.Scale == Hidden && c.X.Scale != Hidden:
		grid.Vertical = rule
	case c.Y.Ticks == nil:
		grid.Horizontal = rule
	}
	return grid
}

// frame is the data area that a chart's layers draw in. It is their one gonum plotter.
type frame struct {
	draw.Canvas
	plot  *plot.Plot
	chart Chart
	svg   *canvas
}

func (f frame) Plot(area draw.Canvas, p *plot.Plot) {
	f.Canvas, f.plot = area, p
	for _, layer := range f.chart.Layers {
		layer.draw(f)
	}
}

// at places a pair of values, at the edge if they lie beyond it. It reports false if the axes cannot show them.
func (f frame) at(x, y float64) (vg.Point, bool) {
	if !f.chart.X.shows(x) || !f.chart.Y.shows(y) {
		return vg.Point{}, false
	}
	across, up := min(max(f.plot.X.Norm(x), 0), 1), min(max(f.plot.Y.Norm(y), 0), 1)
	return vg.Point{X: f.X(across), Y: f.Y(up)}, true
}
