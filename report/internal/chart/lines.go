package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Line joins points in the order given. It breaks at an undefined value, and marks a point that stands alone.
type Line struct {
	Name         string
	Ink          Ink
	X, Y         []float64
	Counts       []float64 // the cases behind each point, or nil
	Thin, Dashed bool
}

func (l Line) measure(x, y *extent) { addPairs(x, y, l.X, l.Y) }

func (l Line) key() Key {
	if l.Dashed {
		return Key{l.Name, l.Ink, "dashed"}
	}
	return Key{l.Name, l.Ink, "line"}
}

func (l Line) draw(f frame) {
	style := draw.LineStyle{Color: l.Ink, Width: 2}
	if l.Thin {
		style.Width = 1
	}
	if l.Dashed {
		style.Dashes = dashes
	}
	run := make([]vg.Point, 0, len(l.X))
	finish := func() {
		if len(run) == 1 {
			f.DrawGlyphNoClip(draw.GlyphStyle{Color: l.Ink, Radius: 2, Shape: draw.CircleGlyph{}}, run[0])
		} else {
			f.StrokeLines(style, run)
		}
		run = run[:0]
	}
	for i := range l.X {
		if point, shown := f.at(l.X[i], l.Y[i]); shown {
			run = append(run, point)
		} else {
			finish()
		}
	}
	finish()
}

var dashes = []vg.Length{4, 3}

// Rule is a dashed line right across the chart at a value of Y, such as a target.
type Rule struct {
	Name string
	Ink  Ink
	At   float64
}

// measure leaves X alone, so that a rule by itself makes no chart.
func (r Rule) measure(_, y *extent) { y.add(r.At) }

func (r Rule) key() Key { return Key{r.Name, r.Ink, "dashed"} }

func (r Rule) draw(f frame) {
	Line{Ink: r.Ink, Dashed: true, X: []float64{f.plot.X.Min, f.plot.X.Max}, Y: []float64{r.At, r.At}}.draw(f)
}

// Marks are dashed lines right up the chart at values of X, such as the dates of edits.
type Marks struct {
	Name string
	Ink  Ink
	At   []float64
}

// measure leaves Y alone, so that marks by themselves make no chart.
func (m Marks) measure(x, _ *extent) { x.add(m.At...) }

func (m Marks) key() Key { return Key{m.Name, m.Ink, "dashed"} }

func (m Marks) draw(f frame) {
	for _, x := range m.At {
		Line{Ink: m.Ink, Dashed: true, X: []float64{x, x}, Y: []float64{f.plot.Y.Min, f.plot.Y.Max}}.draw(f)
	}
}

// Spans are level lines from From to To at the heights Y, such as confidence intervals.
type Spans struct {
	Name        string
	Ink         Ink
	From, To, Y []float64
}

func (s Spans) measure(x, y *extent) {
	addPairs(x, y, s.From, s.Y)
	addPairs(x, y, s.To, s.Y)
}

func (s Spans) key() Key { return Key{s.Name, s.Ink, "line"} }

func (s Spans) draw(f frame) {
	for i, y := range s.Y {
		Line{Ink: s.Ink, X: []float64{s.From[i], s.To[i]}, Y: []float64{y, y}}.draw(f)
	}
}
