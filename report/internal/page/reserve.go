package page

import (
	"html/template"
	"strings"
)

// mostReserved is how many bytes a reserve may take, which keeps the page under 10 MB.
const mostReserved = 6 << 20

// reserve is the rows that a grid leaves out, packed as text, which a browser reads much faster than a table.
// templates/tables.js makes rows of those that a search or a sort calls for.
type reserve struct {
	Rows int
	// Text has a line for each row: its alias and its cells, between tabs. A cell's class and aside follow form feeds.
	Text template.HTML
}

var packed = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\t", " ", "\n", " ", "\r", " ", "\f", " ")

// reserving packs as many of the rows as fit.
func (g grid) reserving(rows []int) grid {
	const usualLine = 100
	var out strings.Builder
	var c cell
	out.Grow(min(len(rows)*usualLine, mostReserved))
	write := func(separator byte, text string) {
		out.WriteByte(separator)
		out.WriteString(packed.Replace(text))
	}
	for _, row := range rows {
		if out.Len() > mostReserved {
			break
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
