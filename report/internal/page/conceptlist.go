package page

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The limits that keep the page small and quick however many concepts there are.
const (
	mostCurves         = 48
	mostConceptsListed = 1000
)

// conceptList decides which concepts the page shows, and where a link to each lands. A concept is known by its row in the
// table, which has the worst first.
type conceptList struct {
	table  *table.Table
	byName map[string]int
	// charted concepts have a curve, and listed ones a row in the table of concepts.
	charted, listed []int
	// open holds the findings still to act on, as far as the page shows them.
	open map[int]*entry
}

// newConceptList gives its room to the concepts with findings, and then to the worst.
func newConceptList(s *source) conceptList {
	t := s.table(schema.ConceptsTable)
	l := conceptList{table: t, byName: t.Of(schema.Concept).RowsByText(), open: map[int]*entry{}}
	for _, e := range first(s.findings.Open, mostOpen) {
		if row, known := l.byName[e.concept]; known {
			l.open[row] = e
		}
	}
	// A finding that is settled needs only a row to link to.
	named := map[int]bool{}
	for _, e := range s.findings.shown() {
		if row, known := l.byName[e.concept]; known {
			named[row] = true
		}
	}
	l.charted = first(rowsLedBy(t, func(row int) bool { return l.open[row] != nil }), mostCurves)
	l.listed = slices.Sorted(slices.Values(first(rowsLedBy(t, func(row int) bool { return named[row] }), mostConceptsListed)))
	return l
}

// rowsLedBy lists all rows in order, except that some come first.
func rowsLedBy(t *table.Table, leads func(row int) bool) []int {
	return append(rowsWhere(t, leads), rowsWhere(t, func(row int) bool { return !leads(row) })...)
}

// conceptCounts is what other sections say of the concepts. Judged ones have enough data for a verdict.
type conceptCounts struct{ All, Judged, Learnt, NotLearnt int }

func (l *conceptList) counts() conceptCounts {
	byVerdict := groupBy(l.table, schema.ConceptVerdict)
	with := func(verdict schema.LearningVerdict) int { return len(byVerdict.rows[string(verdict)]) }
	rising := table.Filter(byVerdict.rows[string(schema.StillHard)], func(row int) bool {
		return schema.Slope.At(l.table.Row(row)) > 2*schema.SlopeSE.At(l.table.Row(row))
	})
	return conceptCounts{
		All: l.table.Rows(), Judged: l.table.Rows() - with(schema.TooLittleData),
		Learnt: with(schema.Learnt) + len(rising), NotLearnt: with(schema.NotLearnt),
	}
}

// anchor is on a listed concept's curve, or else on its row in the table of concepts.
func (l *conceptList) anchor(row int) string {
	return anchor("concept", schema.Concept.At(l.table.Row(row)))
}

func (l *conceptList) rowAnchor(row int) string {
	if slices.Contains(l.charted, row) {
		return ""
	}
	return l.anchor(row)
}

func (l *conceptList) link(row int) string { return "#" + l.anchor(row) }

// nameField shows the concepts' names, as links where there is a curve.
func (l *conceptList) nameField() field {
	return show(l.table, schema.Concept, "Concept").with(func(c *cell, row int) {
		if slices.Contains(l.charted, row) {
			c.link = l.link(row)
		}
		if l.open[row] != nil {
			c.class += " flag"
		}
	})
}
