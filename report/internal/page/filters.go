package page

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// mostChoices keeps a filter's menu quick to open.
const mostChoices = 1000

// filter is a menu that narrows a grid. templates/tables.js makes it.
type filter struct {
	Name string `json:"name"`
	// Alphabetical is for choices that have no order of their own.
	Alphabetical bool      `json:"alphabetical"`
	Choices      []*choice `json:"choices"`
}

// choice gives its rows by the steps from each to the next, which are short to write. The first is from row 0.
type choice struct {
	Label string `json:"label"`
	Steps []int  `json:"steps"`
	last  int
}

// newFilter offers the labels that the rows have, in the order in which they first appear.
func newFilter(name string, rows []int, labelsOf func(row int) []string) filter {
	f, byLabel := filter{Name: name}, map[string]*choice{}
	for place, row := range rows {
		for _, label := range labelsOf(row) {
			if byLabel[label] == nil && label != "" && len(f.Choices) < mostChoices {
				byLabel[label] = &choice{Label: label}
				f.Choices = append(f.Choices, byLabel[label])
			}
			if c := byLabel[label]; c != nil {
				c.Steps, c.last = append(c.Steps, place-c.last), place
			}
		}
	}
	return f
}

// taskFilters narrow the rows of the table of tasks by level, concept and finding, as JSON.
func taskFilters(s *source, rows []int) string {
	l, levels := &s.tasks, s.table(schema.LevelsTable)
	titles := map[string][]string{}
	for _, level := range levels.All() {
		titles[schema.Level.At(level)] = []string{levelTitle(level)}
	}
	level, concepts := l.table.Of(schema.Level), l.table.Of(schema.Concepts)
	byConcept := newFilter("concept", rows, func(row int) []string { return s.concepts.split(concepts.Text(row)) })
	byConcept.Alphabetical = true
	filters := []filter{
		newFilter("level", rows, func(row int) []string { return titles[level.Text(row)] }),
		byConcept,
		newFilter("finding", rows, func(row int) []string {
			if l.open[row] == nil {
				return nil
			}
			return append([]string{"Any finding"}, table.Map(l.open[row].Findings, func(f finding) string { return f.Kind })...)
		}),
	}
	text, _ := json.Marshal(slices.DeleteFunc(filters, func(f filter) bool { return f.Choices == nil })) // plain values cannot fail
	return string(text)
}

// split takes a task's list of concepts apart, though a name may have a comma of its own.
func (l *conceptList) split(list string) (names []string) {
	const separator, mostCommas = ", ", 8
	for parts := strings.Split(list, separator); len(parts) > 0; {
		taken := min(len(parts), mostCommas+1)
		for ; taken > 1; taken-- {
			if _, known := l.byName[strings.Join(parts[:taken], separator)]; known {
				break
			}
		}
		names, parts = append(names, strings.Join(parts[:taken], separator)), parts[taken:]
	}
	return names
}
