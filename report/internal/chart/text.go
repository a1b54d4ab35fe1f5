package chart

import (
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// The measures of chart text, in pixels. The browser chooses the font, so widths are generous estimates.
const (
	ascent      = 12
	descent     = 4
	lineHeight  = ascent + descent
	letterWidth = 6.8
)

func textStyle(ink Ink, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: ink, XAlign: x, YAlign: y, Handler: browserText{}}
}

// browserText is gonum's text handler for one line of text that the browser sets and aligns. It loads no font.
type browserText struct{}

func (browserText) Cache() *font.Cache { return font.DefaultCache }

// Extents has no descent, because gonum would shift labels by it; Box counts it.
func (browserText) Extents(font.Font) font.Extents {
	return font.Extents{Ascent: lineHeight, Height: lineHeight}
}

func (browserText) Lines(line string) []string { return []string{line} }

func (browserText) Box(line string, _ font.Font) (width, height, depth vg.Length) {
	for _, letter := range line {
		switch letter {
		case ' ', '.':
			width += letterWidth / 2
		case '%', 'M', 'W', 'm':
			width += letterWidth * 1.6
		default:
			width += letterWidth
		}
	}
	return width, ascent, descent
}

func (browserText) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	anchors := map[text.XAlignment]font.Variant{text.XLeft: "start", text.XRight: "end"}
	at.Y += vg.Length(style.YAlign)*lineHeight + descent
	c.SetColor(style.Color)
	// A face is all that gonum lets through to the canvas, so its variant carries the anchor.
	c.FillString(font.Face{Font: font.Font{Variant: anchors[style.XAlign]}}, at, line)
}
