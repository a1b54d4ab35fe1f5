package page

import (
	"html/template"
	"strings"
)

// mostReserved is how many bytes a reserve may take, which keeps the page under 10 MB.
const mostReserved = 6 << 20

// reserve is the rows that a grid leaves out, packed as text, which a browser reads much faster than a table.
// templates/tables.js makes rows of those that come into view.
type reserve struct {
	// Rows are packed, and Unreached found no room.
	Rows, Unreached int
	// Text has a line for each row: its alias and its cells, between tabs. A cell's class and aside follow form feeds.
	// An empty line keeps the place of a row that the grid shows.
	Text template.HTML

	// reached is the row of each line.
	reached []int
}

var packed = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\t", " ", "\n", " ", "\r", " ", "\f", " ")

// reserving packs as many as fit of the table's rows that are not shown.
func (g grid) reserving(shown []bool) grid {
	const usualLine = 100
	var out strings.Builder
	var c cell
	out.Grow(min((len(shown)-len(g.rows))*usualLine, mostReserved))
	write := func(separator byte, text string) {
		out.WriteByte(separator)
		out.WriteString(packed.Replace(text))
	}
	for row, isShown := range shown {
		if !isShown && out.Len() > mostReserved {
			g.Reserve.Unreached++
			continue
		}
		g.Reserve.reached = append(g.Reserve.reached, row)
		if isShown {
			out.WriteByte('\n')
			continue
		}
		write('\n', g.alias(row))
		for i := range g.Fields {
			g.Fields[i].fill(&c, row)
			write('\t', c.text)
			if c.class != "" || c.aside != "" {
				write('\f', c.class)
			}
			if c.aside != "" {
				write('\f', c.aside)
			}
		}
		g.Reserve.Rows++
	}
	g.Reserve.Text = template.HTML(out.String())
	return g
}
