package query

import (
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/internal/privacy"
	"example.com/pipeline/table"
)

// The page is passed around, so it shows no student ids, however a section's SQL has renamed, cast, cut or joined them.
// Every view gives its ids through the macro _id. A section that may show ids runs again with other ids, and the columns
// that follow them are left off.
const (
	trueIDs = "CREATE OR REPLACE MACRO _id(id) AS id"
	// These keep the ids' order, and numbers stay numbers.
	otherIDs = "CREATE OR REPLACE MACRO _id(id) AS cast_to_type('9' || id || '0', id)"
)

// pageRows covers all that the page shows or draws of a section.
const pageRows = 2000

// A join that returns the column twice calls the second student_1.
var studentColumn = regexp.MustCompile(`(?i)^(student|user)(_?id)?(_\d+)?$`)

// censor knows what may be shown.
type censor struct {
	students, distinctive *privacy.IDs
	// harmless holds the ids and names of tasks, levels, phases, groups and concepts.
	harmless map[string]bool
	// forFiles is set where the files and sheets get no ids either, so that every row counts.
	forFiles bool
}

func newCensor(log *history.Log) *censor {
	withNumbers := func(yield func(string) bool) {
		for id := range log.StudentIDs() {
			if !yield(id) || !yield(numberIn(id)) {
				return
			}
		}
	}
	c := &censor{students: privacy.NewIDs(withNumbers), distinctive: privacy.NewDistinctiveIDs(log.StudentIDs()), harmless: map[string]bool{}}
	for _, column := range append(taskColumns(log.Catalogue), table.Text("", "", "", log.Dictionaries[history.Group])) {
		for row := range column.Values.Len() {
			c.harmless[column.Text(row)] = true
		}
	}
	if concepts := log.ConceptMap(); concepts != nil {
		for _, name := range concepts.Names {
			c.harmless[name] = true
		}
	}
	return c
}

func (c *censor) examinedRows() int {
	if c.forFiles {
		return maxSectionRows
	}
	return pageRows
}

// forPage returns a section without student ids. Rerun gives its result with other ids, or nil.
func (c *censor) forPage(section table.Section, rerun func() *table.Table) table.Section {
	shown := *section.Table
	shown.Columns = nil
	for i, column := range section.Table.Columns {
		if !studentColumn.MatchString(column.Name) && !c.distinctive.AreIn(column.Name) && !c.followsIDs(column, i, rerun) {
			shown.Columns = append(shown.Columns, c.withoutMentions(column))
		}
	}
	if len(shown.Columns) < len(section.Table.Columns) {
		where := " Student ids are only in the workbook and in tables/" + section.Name + ".csv."
		if c.forFiles {
			where = " Student ids are left out."
		}
		section.About = strings.TrimSpace(section.About + where)
	}
	section.Table = &shown
	hidden := func(name string) bool { return !shown.Has(name) }
	if chart := section.Chart; chart != nil && (hidden(chart.X) || slices.ContainsFunc(chart.Y, hidden)) {
		section.Chart = nil
	}
	return section
}

// followsIDs reports whether a column holds ids, or text that is made of them.
func (c *censor) followsIDs(column table.Column, index int, rerun func() *table.Table) bool {
	if column.Kind == table.KindDate || column.Kind == table.KindTime {
		return false
	}
	values := distinct(column, c.examinedRows())
	ids := table.Filter(values, c.students.Has)
	// Small numbers and harmless texts may be ids, counts or tasks alike. The rest is suspect unless it stays as it is.
	suspects := slices.DeleteFunc(slices.Clone(values), func(text string) bool {
		isLongID := c.students.Has(text) && privacy.IsDistinctive(text)
		return c.harmless[text] || column.Kind != table.KindText && !isLongID
	})
	if len(ids) == 0 && len(suspects) == 0 {
		return false
	}
	var others []string
	if other := rerun(); other != nil && index < len(other.Columns) {
		others = distinct(other.Columns[index], other.Rows())
	}
	if len(others) == 0 {
		return len(suspects) > 0 || 2*len(ids) > len(values)
	}
	return slices.ContainsFunc(suspects, func(text string) bool { return !holds(others, text) }) ||
		slices.ContainsFunc(others, func(text string) bool {
			id, isDisguised := undisguised(text)
			return isDisguised && (holds(ids, id) || holds(ids, numberIn(id))) && !holds(values, text)
		})
}

// undisguised undoes otherIDs.
func undisguised(text string) (id string, isDisguised bool) {
	id, hasPrefix := strings.CutPrefix(text, "9")
	id, hasSuffix := strings.CutSuffix(id, "0")
	return id, hasPrefix && hasSuffix
}

// numberIn is what is left of an id such as 007 or S1234 once SQL has made a number of it.
func numberIn(id string) string {
	return strings.TrimLeftFunc(id, func(r rune) bool { return r < '1' || r > '9' })
}

func holds(sorted []string, text string) bool {
	_, found := slices.BinarySearch(sorted, text)
	return found
}

// distinct sorts the values in a column's first rows.
func distinct(column table.Column, rows int) []string {
	var values []string
	for row := range min(column.Values.Len(), rows) {
		if !column.IsNull(row) {
			values = append(values, column.Text(row))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// withoutMentions blanks the cells that name a student in passing, as a comment may.
func (c *censor) withoutMentions(column table.Column) table.Column {
	if column.Kind != table.KindText {
		return column
	}
	texts := make([]string, column.Values.Len())
	for row := range min(len(texts), c.examinedRows()) {
		texts[row] = c.withoutMention(column.Text(row))
	}
	return table.Text(column.Name, column.Title, column.Meaning, texts)
}

func (c *censor) withoutMention(text string) string {
	if !c.harmless[text] && c.distinctive.AreIn(text) {
		return privacy.LeftOut
	}
	return text
}

// errorForPage leaves out what DuckDB quotes of the rows or the SQL.
func (c *censor) errorForPage(err error) string {
	message, _, _ := strings.Cut(err.Error(), "\n\nLINE ")
	if kind, _, _ := strings.Cut(message, ":"); duck.MayQuoteRows(err) || c.distinctive.AreIn(message) {
		return c.withoutMention(kind) + ". The details may name a student, so they are only in the run's warnings."
	}
	return message
}
