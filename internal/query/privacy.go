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

// examinedRows covers all that the page shows or draws of a section.
const examinedRows = 2000

// A join that returns the column twice calls the second student_1.
var studentColumn = regexp.MustCompile(`(?i)^(student|user)(_?id)?(_\d+)?$`)

// censor knows what may be shown.
type censor struct {
	students, distinctive *privacy.IDs
	// harmless holds the ids and names of tasks, levels, phases and groups.
	harmless map[string]bool
}

func newCensor(log *history.Log) *censor {
	c := &censor{students: privacy.NewIDs(log.StudentIDs()), distinctive: privacy.NewDistinctiveIDs(log.StudentIDs()), harmless: map[string]bool{}}
	for _, column := range append(taskColumns(log.Catalogue), table.Text("", "", "", log.Dictionaries[history.Group])) {
		for row := range column.Values.Len() {
			c.harmless[column.Text(row)] = true
		}
	}
	return c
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
		section.About = strings.TrimSpace(section.About + " Student ids are only in the workbook and in tables/" + section.Name + ".csv.")
	}
	section.Table = &shown
	hidden := func(name string) bool { return !shown.Has(name) }
	if chart := section.Chart; chart != nil && (hidden(chart.X) || slices.ContainsFunc(chart.Y, hidden)) {
		section.Chart = nil
	}
	return section
}

// followsIDs reports whether a column holds ids, or text that is made of them. Small numbers may be ids, counts or tasks alike.
func (c *censor) followsIDs(column table.Column, index int, rerun func() *table.Table) bool {
	values := distinct(column, examinedRows)
	isFreeText := column.Kind == table.KindText && slices.ContainsFunc(values, func(text string) bool { return !c.harmless[text] })
	if !isFreeText && (column.Kind == table.KindDate || column.Kind == table.KindTime || !mostly(values, c.students.Has)) {
		return false
	}
	other := rerun()
	if other == nil || other.Rows() == 0 || index >= len(other.Columns) {
		return true
	}
	if !isFreeText {
		return mostly(distinct(other.Columns[index], examinedRows), func(text string) bool {
			return len(text) > 2 && text[0] == '9' && text[len(text)-1] == '0' && c.students.Has(text[1:len(text)-1])
		})
	}
	otherValues := distinct(other.Columns[index], other.Rows())
	return slices.ContainsFunc(values, func(text string) bool {
		_, stays := slices.BinarySearch(otherValues, text)
		return !stays
	})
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

func mostly(values []string, is func(string) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(values), is)) < len(values)
}

// withoutMentions blanks the cells that name a student in passing, as a comment may.
func (c *censor) withoutMentions(column table.Column) table.Column {
	if column.Kind != table.KindText {
		return column
	}
	texts := make([]string, column.Values.Len())
	for row := range min(len(texts), examinedRows) {
		texts[row] = c.withoutMention(column.Text(row))
	}
	return table.Text(column.Name, column.Title, column.Meaning, texts)
}

func (c *censor) withoutMention(text string) string {
	if !c.harmless[text] && c.distinctive.AreIn(text) {
		return "(left out, as it names a student)"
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
