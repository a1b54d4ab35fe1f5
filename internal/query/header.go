package query

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/pipeline/table"
)

// header is what a section's first comment lines say of it.
type header struct{ title, about, chart string }

var headerLine = regexp.MustCompile(`(?i)^(title|about|chart)\s*:\s*(.*)$`)

func parseHeader(sql string) header {
	var h header
	fields := map[string]*string{"title": &h.title, "about": &h.about, "chart": &h.chart}
	for line := range strings.Lines(strings.TrimSpace(sql)) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "--")
		if !isComment {
			break
		}
		if match := headerLine.FindStringSubmatch(strings.TrimSpace(comment)); match != nil {
			field := fields[strings.ToLower(match[1])]
			*field = strings.TrimSpace(*field + " " + match[2])
		}
	}
	return h
}

var chartLine = regexp.MustCompile(`^(line|bar|scatter)(?:\s+x\s*=\s*(.+?)\s+y\s*=\s*(.+))?$`)

// parseChart reads "bar x=week y=a,b". Without columns, it draws the second against the first.
func parseChart(line string, t *table.Table) (*table.Chart, error) {
	if line == "" {
		return nil, nil
	}
	match := chartLine.FindStringSubmatch(line)
	if match == nil || len(t.Columns) < 2 {
		return nil, fmt.Errorf("a chart needs two columns and a line such as `-- chart: bar x=week y=attempts` (line, bar or scatter), not %q", line)
	}
	chart := &table.Chart{Kind: table.ChartKind(match[1]), X: t.Columns[0].Name, Y: []string{t.Columns[1].Name}}
	if match[2] != "" {
		chart.X, chart.Y = match[2], table.Map(strings.Split(match[3], ","), strings.TrimSpace)
	}
	for i, name := range append([]string{chart.X}, chart.Y...) {
		if !t.Has(name) {
			return nil, fmt.Errorf("the chart names the column %s, which the query does not return", name)
		}
		if kind := t.Col(name).Kind; i > 0 && kind != table.KindInteger && kind != table.KindNumber && kind != table.KindRatio {
			return nil, fmt.Errorf("the chart's y column %s holds no numbers", name)
		}
	}
	return chart, nil
}
