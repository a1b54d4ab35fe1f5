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
	height      vg.Length
	area        vg.Rectangle
	paths, over []byte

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
	c.over = fmt.Appendf(c.over, `<text x="%s" y="%s"`, c.across(at), c.down(at))
	if class := strings.TrimSpace(string(c.ink) + " " + string(face.Font.Variant)); class != "" {
		c.over = fmt.Appendf(c.over, ` class="%s"`, class)
	}
	c.over = fmt.Appendf(c.over, ">%s%s</text>", html.EscapeString(text), c.takeTip())
}

func (c *canvas) circle(centre vg.Point, radius vg.Length) {
	link := c.note.Link
	circle := fmt.Sprintf(`<circle cx="%s" cy="%s" r="%s" class="%s">%s</circle>`, c.across(centre), c.down(centre), tenths(radius), c.ink, c.takeTip())
	if link != "" {
		// The tables offer the same links to the keyboard, without a stop at every dot.
		circle = fmt.Sprintf(`<a tabindex="-1" href="%s">%s</a>`, html.EscapeString(link), circle)
	}
	c.over = append(c.over, circle...)
}

func (c *canvas) path(paint string, path vg.Path) {
	if style := (pathStyle{paint, c.ink}); style != c.open || c.note.Tip != "" {
		c.closePath()
		c.paths, c.open = fmt.Appendf(c.paths, `<path class="%s %s" d="`, paint, c.ink), style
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
			c.paths = fmt.Appendf(c.paths, "M%d %d", x, y)
		case y == lastY:
			c.paths = fmt.Appendf(c.paths, "H%d", x)
		case x == lastX:
			c.paths = fmt.Appendf(c.paths, "V%d", y)
		default:
			c.paths = fmt.Appendf(c.paths, "L%d %d", x, y)
		}
		lastX, lastY = x, y
	}
	if c.note.Tip != "" {
		c.paths, c.open = fmt.Appendf(c.paths, `">%s</path>`, c.takeTip()), pathStyle{}
	}
}

func (c *canvas) closePath() {
	if c.open != (pathStyle{}) {
		c.paths, c.open = append(c.paths, `"/>`...), pathStyle{}
	}
}

// takeTip returns the pending note's tooltip, and uses the note up.
func (c *canvas) takeTip() (title string) {
	if c.note.Tip != "" {
		title = "<title>" + html.EscapeString(c.note.Tip) + "</title>"
	}
	c.note = Note{}
	return title
}

// across places a point as a share of the data area, or in pixels in the margin left of it.
func (c *canvas) across(at vg.Point) string {
	x := at.X - c.area.Min.X
	if x < 0 {
		return tenths(x)
	}
	return tenths(x/c.area.Size().X*100) + "%"
}

func (c *canvas) down(at vg.Point) string { return tenths(c.height - at.Y) }

func (c *canvas) element(label, readout string) string {
	c.closePath()
	if readout != "" {
		readout = " data-values='" + readout + "'"
	}
	return fmt.Sprintf(`<svg class="chart" role="img" aria-label="%s" height="%.0f" style="--left:%.0fpx"%s>`+
		`<svg y="%.1f" height="%.1f" viewBox="0 0 %d %[7]d" preserveAspectRatio="none">%s</svg>%s</svg>`,
		html.EscapeString(label), c.height, c.area.Min.X, readout, c.height-c.area.Max.Y, c.area.Size().Y, resolution, c.paths, c.over)
}

func tenths(value vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(value)*10)/10, 'f', -1, 64)
}
