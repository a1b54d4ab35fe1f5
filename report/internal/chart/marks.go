package chart

import (
	"cmp"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Dots are points, each of which may have a tooltip and a link.
type Dots struct {
	Name   string
	Ink    Ink
	X, Y   []float64
	Radius float64   // in pixels; 0 is the usual size
	Radii  []float64 // in place of Radius, or nil
	Counts []float64 // the cases behind each point, or nil
	Notes  []Note    // or nil
}

func (d Dots) measure(x, y *extent) { addPairs(x, y, d.X, d.Y) }
func (d Dots) key() Key             { return Key{d.Name, d.Ink, "dot"} }

func (d Dots) draw(f frame) {
	const usualRadius = 4
	style := draw.GlyphStyle{Color: d.Ink, Radius: vg.Length(cmp.Or(d.Radius, usualRadius)), Shape: draw.CircleGlyph{}}
	for i := range d.X {
		point, shown := f.at(d.X[i], d.Y[i])
		if !shown {
			continue
		}
		if d.Radii != nil {
			style.Radius = vg.Length(d.Radii[i])
		}
		if d.Notes != nil {
			f.svg.note = d.Notes[i]
		}
		f.DrawGlyphNoClip(style, point)
	}
}

// Box is a rectangle in the axes' values.
type Box struct {
	Left, Right, Bottom, Top float64
	Tip                      string
}

// Boxes are the bars of a histogram or a bar chart, or the cells of a map.
type Boxes struct {
	Name  string
	Ink   Ink
	Boxes []Box
}

// Bars makes upright bars over the bins from..to, standing on base, or on zero where base is nil.
func Bars(name string, ink Ink, from, to, base, heights []float64) Boxes {
	bars := make([]Box, len(heights))
	for i, height := range heights {
		bars[i] = Box{Left: from[i], Right: to[i], Top: height}
		if base != nil {
			bars[i].Bottom, bars[i].Top = base[i], base[i]+height
		}
	}
	return Boxes{name, ink, bars}
}

func (b Boxes) measure(x, y *extent) {
	for _, box := range b.Boxes {
		addPairs(x, y, []float64{box.Left, box.Right}, []float64{box.Top, box.Top})
		y.add(box.Bottom)
	}
}

func (b Boxes) key() Key { return Key{b.Name, b.Ink, "box"} }

func (b Boxes) draw(f frame) {
	for _, box := range b.Boxes {
		low, lowShown := f.at(box.Left, box.Bottom)
		high, highShown := f.at(box.Right, box.Top)
		if !lowShown || !highShown || low.X == high.X || low.Y == high.Y {
			continue
		}
		f.svg.note = Note{Tip: box.Tip}
		f.FillPolygon(b.Ink, []vg.Point{low, {X: low.X, Y: high.Y}, high, {X: high.X, Y: low.Y}})
	}
}

// RowLabels name the rows of a chart, which lie at Y = 0, -1, -2 and so on. Each stands above its row at the left edge,
// where there is room on any screen; one too long even for that is cut, and whole in its tooltip.
type RowLabels []string

// RowHeight is the room, in pixels, for a row and its label.
const RowHeight = 38

func (r RowLabels) measure(_, y *extent) { y.add(0.7, 0.6-float64(len(r))) }
func (r RowLabels) key() Key             { return Key{} }

func (r RowLabels) draw(f frame) {
	for i, label := range r {
		y := -float64(i)
		Line{Ink: gridLine, Thin: true, X: []float64{f.plot.X.Min, f.plot.X.Max}, Y: []float64{y, y}}.draw(f)
		if short := shorten(label); short != label {
			f.svg.note, label = Note{Tip: label}, short
		}
		point, _ := f.at(f.plot.X.Min, y+0.2)
		f.FillText(textStyle(Dark, draw.XLeft, draw.YBottom), point, label)
	}
}

// shorten cuts a label to the width of a phone, counting East Asian letters double. It keeps the end, where ids often differ.
func shorten(label string) string {
	const mostLetters, keptEnd, firstWideLetter = 44, 10, 0x2e80
	width := func(letters []rune) (sum int) {
		for _, letter := range letters {
			if sum++; letter >= firstWideLetter {
				sum++
			}
		}
		return sum
	}
	letters := []rune(label)
	if width(letters) <= mostLetters {
		return label
	}
	end := letters[len(letters)-keptEnd:]
	start := letters[:min(len(letters), mostLetters)-keptEnd]
	for width(start)+width(end) > mostLetters {
		start = start[:len(start)-1]
	}
	return string(start) + "…" + string(end)
}
