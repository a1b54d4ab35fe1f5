package page

import (
	"html"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/pipeline/table"
)

// grid is an HTML table over some rows of a table.
type grid struct {
	Fields   []field
	Sortable bool
	// Omitted says what was left to the CSV file at Source.
	Omitted, Source string
	Reserve         reserve

	rows []int
	// anchor is a row's id, and alias a further text to find it by. Either may be nil.
	anchor, alias func(row int) string
}

// newGrid shows the rows, leaving out fields that are blank in all of them.
func newGrid(rows []int, fields ...field) grid {
	blank := func(f field) bool { return f.defined != nil && !slices.ContainsFunc(rows, f.defined) }
	return grid{Fields: slices.DeleteFunc(slices.Clone(fields), blank), rows: rows}
}

// topGrid shows the first rows of a table, at most limit.
func topGrid(t *table.Table, limit int, fields ...field) grid {
	return newGrid(first(allRows(t), limit), fields...).outOf(t.Rows(), "row", t)
}

// outOf says, if the grid shows fewer than all, that the source has the rest.
func (g grid) outOf(all int, noun string, source *table.Table) grid {
	if len(g.rows) < all {
		g.Omitted, g.Source = "Shown: "+formatCount(len(g.rows))+" of "+counted(all, noun)+".", source.Name
	}
	return g
}

func (g grid) sortable() grid {
	g.Sortable = len(g.rows) > 2
	return g
}

// Rows is the number of rows shown.
func (g grid) Rows() int { return len(g.rows) }

// Body writes the rows. A template would spend most of the page's time on them.
func (g grid) Body() template.HTML {
	var out strings.Builder
	var c cell
	for _, row := range g.rows {
		out.WriteString("<tr")
		if g.anchor != nil {
			writeAttribute(&out, "id", g.anchor(row))
		}
		if g.alias != nil {
			writeAttribute(&out, "data-alias", g.alias(row))
		}
		out.WriteByte('>')
		for i := range g.Fields {
			g.Fields[i].fill(&c, row)
			c.write(&out, g.Sortable)
		}
		out.WriteByte('\n')
	}
	return template.HTML(out.String())
}

// cell is plain text and how to show it.
type cell struct {
	text, link, class string
	// aside follows the text in small grey type.
	aside string
	// value is what a numeric cell sorts by.
	value   float64
	numeric bool
	// bar is the share of the cell to fill.
	bar float64
}

// write is the one place where a cell's text becomes HTML.
func (c cell) write(out *strings.Builder, sortable bool) {
	const longText = 80
	if len(c.text) > longText {
		c.class += " wide"
	}
	out.WriteString("<td")
	writeAttribute(out, "class", c.class)
	if sortable && c.numeric && !math.IsNaN(c.value) {
		writeAttribute(out, "data-v", strconv.FormatFloat(c.value, 'g', 9, 64))
	}
	if c.bar > 0 {
		writeAttribute(out, "style", "--bar:"+strconv.FormatFloat(c.bar, 'f', 3, 64))
	}
	out.WriteByte('>')
	if c.link != "" {
		out.WriteString("<a")
		writeAttribute(out, "href", c.link)
		out.WriteString(">" + html.EscapeString(c.text) + "</a>")
	} else {
		out.WriteString(html.EscapeString(c.text))
	}
	if c.aside != "" {
		out.WriteString(" <small>" + html.EscapeString(c.aside) + "</small>")
	}
}

func writeAttribute(out *strings.Builder, name, value string) {
	if value != "" {
		out.WriteString(" " + name + `="` + html.EscapeString(value) + `"`)
	}
}
