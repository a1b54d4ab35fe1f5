package chart

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// resolution is the width and the height of the data area in the whole numbers that paths are written in.
const resolution = 1000

// canvas is a vg.Canvas that writes SVG in two layers. Paths go to an inner svg that stretches with the data area; text
// and dots lie over it, placed by percentages so that they keep their shape. The axes' labels overflow into a margin.
type canvas struct {
	width, height vg.Length
	area          vg.Rectangle
	paths, over   []byte

	ink       Ink
	lineWidth vg.Length
	dashed    bool
	// open is the style of the path element being written, which takes every path that follows in the same style.
	open pathStyle
	// note goes on whatever is drawn next.
	note Note
}

type pathStyle struct {
	paint string
	ink   Ink
}

// Note is the tooltip and the link of a mark. Either may be empty.
type Note struct{ Tip, Link string }

func (c *canvas) SetLineWidth(width vg.Length)                 { c.lineWidth = width }
func (c *canvas) SetLineDash(pattern []vg.Length, _ vg.Length) { c.dashed = len(pattern) > 0 }
func (c *canvas) SetColor(ink color.Color)                     { c.ink, _ = ink.(Ink) }

// No layer of this package transforms the canvas or draws an image.
func (c *canvas) Rotate(float64)                      {}
func (c *canvas) Translate(vg.Point)                  {}
func (c *canvas) Scale(_, _ float64)                  {}
func (c *canvas) Push()                               {}
func (c *canvas) Pop()                                {}
func (c *canvas) DrawImage(vg.Rectangle, image.Image) {}

func (c *canvas) Stroke(path vg.Path) {
	switch {
	case c.lineWidth == 0:
	case c.dashed:
		c.path("dashed", path)
	case c.lineWidth > 1:
		c.path("line", path)
	default:
		c.path("thin", path)
	}
}

func (c *canvas) Fill(path vg.Path) {
	if len(path) > 1 && path[1].Type == vg.ArcComp {
		c.circle(path[1].Pos, path[1].Radius)
	} else {
		c.path("box", path)
	}
}

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	if text == "" {
		return
	}
	c.over = c.appendPlace(append(c.over, "<text"...), " x", " y", at)
	if class := strings.TrimSpace(string(c.ink) + " " + string(face.Font.Variant)); class != "" {
		c.over = appendAll(c.over, ` class="`, class, `"`)
	}
	c.over = appendAll(c.over, ">", html.EscapeString(text))
	c.over = append(c.appendTip(c.over), "</text>"...)
}

func (c *canvas) circle(centre vg.Point, radius vg.Length) {
	link := c.note.Link
	if link != "" {
		// The tables offer the same links to the keyboard, without a stop at every dot.
		c.over = appendAll(c.over, `<a tabindex="-1" href="`, html.EscapeString(link), `">`)
	}
	c.over = c.appendPlace(append(c.over, "<circle"...), " cx", " cy", centre)
	c.over = appendTenths(append(c.over, ` r="`...), radius)
	c.over = append(c.appendTip(appendAll(c.over, `" class="`, string(c.ink), `">`)), "</circle>"...)
	if link != "" {
		c.over = append(c.over, "</a>"...)
	}
}

func (c *canvas) path(paint string, path vg.Path) {
	if style := (pathStyle{paint, c.ink}); style != c.open || c.note.Tip != "" {
		c.closePath()
		c.paths, c.open = appendAll(c.paths, `<path class="`, paint, " ", string(c.ink), `" d="`), style
	}
	size := c.area.Size()
	var lastX, lastY int64
	for _, step := range path {
		x := int64(math.Round(float64((step.Pos.X - c.area.Min.X) / size.X * resolution)))
		y := int64(math.Round(float64((c.area.Max.Y - step.Pos.Y) / size.Y * resolution)))
		switch {
		case step.Type == vg.CloseComp:
			c.paths = append(c.paths, 'z')
		case step.Type == vg.MoveComp:
			c.paths = appendStep(appendStep(c.paths, 'M', x), ' ', y)
		case y == lastY:
			c.paths = appendStep(c.paths, 'H', x)
		case x == lastX:
			c.paths = appendStep(c.paths, 'V', y)
		default:
			c.paths = appendStep(appendStep(c.paths, 'L', x), ' ', y)
		}
		lastX, lastY = x, y
	}
	if c.note.Tip != "" {
		c.paths, c.open = append(c.appendTip(append(c.paths, `">`...)), "</path>"...), pathStyle{}
	}
}

func (c *canvas) closePath() {
	if c.open != (pathStyle{}) {
		c.paths, c.open = append(c.paths, `"/>`...), pathStyle{}
	}
}

// appendTip writes the pending note's tooltip, and uses the note up.
func (c *canvas) appendTip(svg []byte) []byte {
	if c.note.Tip != "" {
		svg = appendAll(svg, "<title>", html.EscapeString(c.note.Tip), "</title>")
	}
	c.note = Note{}
	return svg
}

// appendPlace writes a point as two attributes: across as a share of the data area, or in pixels in the margin left of it.
func (c *canvas) appendPlace(svg []byte, xName, yName string, at vg.Point) []byte {
	svg = appendAll(svg, xName, `="`)
	if x := at.X - c.area.Min.X; x < 0 {
		svg = appendTenths(svg, x)
	} else {
		svg = append(appendTenths(svg, x/c.area.Size().X*100), '%')
	}
	return append(appendTenths(appendAll(svg, `"`, yName, `="`), c.height-at.Y), '"')
}

func (c *canvas) element(label string) string {
	c.closePath()
	return fmt.Sprintf(`<svg class="chart" role="img" aria-label="%s" height="%.0f" style="--left:%.0fpx">`+
		`<svg y="%.1f" height="%.1f" viewBox="0 0 %d %[6]d" preserveAspectRatio="none">%s</svg>%s</svg>`,
		html.EscapeString(label), c.height, c.area.Min.X, c.height-c.area.Max.Y, c.area.Size().Y, resolution, c.paths, c.over)
}

func appendAll(svg []byte, parts ...string) []byte {
	for _, part := range parts {
		svg = append(svg, part...)
	}
	return svg
}

func appendStep(svg []byte, command byte, value int64) []byte {
	return strconv.AppendInt(append(svg, command), value, 10)
}

func appendTenths(svg []byte, value vg.Length) []byte {
	return strconv.AppendFloat(svg, math.Round(float64(value)*10)/10, 'f', -1, 64)
}
