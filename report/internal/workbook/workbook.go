// Package workbook writes the tables as an Excel workbook: a summary with charts, the fix list, a sheet for each table, and
// a sheet that explains every column. It also reads back what people type into the fix list.
package workbook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/report/internal/clip"
	"example.com/pipeline/report/internal/xlsx"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Report is what a workbook shows.
type Report struct {
	Title    string
	Tables   table.Set
	Sections []table.Section
}

const (
	summarySheet = "Summary"
	fixListSheet = "Fix list"
	columnsSheet = "Columns"
)

// everyday are the tables that people work in, in the order of their sheets. The others' sheets are hidden.
var everyday = []string{
	schema.ChangesTable.Name, schema.TasksTable.Name, schema.LevelsTable.Name, schema.ConceptsTable.Name, schema.GroupsTable.Name,
	schema.StudentsTable.Name, schema.WeeklyTable.Name,
}

// limits are in rows below the header.
type limits struct {
	sheet int // Excel's own; a longer table continues on another sheet
	table int // a longer table, students aside, is left to tables/
}

// book is a workbook in the making. Its methods keep the first error, so that laying it out reads as a list of steps.
type book struct {
	file     *excelize.File
	limits   limits
	styles   map[look]int
	sheets   []*sheet
	contents []entry
	err      error
}

// entry is a line of the summary's list of sheets. A table without a sheet says why in its note.
type entry struct {
	name, sheet, note string
	hidden            bool
}

// Write writes the workbook.
func Write(ctx context.Context, out io.Writer, report Report) error {
	return write(ctx, out, report, limits{sheet: excelize.TotalRows - 1, table: 100_000})
}

func write(ctx context.Context, out io.Writer, report Report, limits limits) error {
	b := &book{file: excelize.NewFile(), limits: limits, styles: map[look]int{}}
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), summarySheet))
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: report.Title, Creator: "pipeline"}))

	// The first two sheets are for reading, so they clip long names as the page does.
	clipped := clip.Tables(report.Tables)
	b.addFixList(clipped, schema.NotesTable.In(report.Tables))
	shown := slices.DeleteFunc(table.Map(everyday, report.Tables.Get), func(t *table.Table) bool { return t.Rows() == 0 })
	for _, t := range shown {
		b.addTable(t)
	}
	explained := slices.Clone(report.Tables)
	for _, section := range report.Sections {
		if section.Table == nil {
			b.contents = append(b.contents, entry{name: section.Name, note: "This section failed: " + section.Error})
			continue
		}
		explained = append(explained, section.Table)
		b.addTable(section.Table)
	}
	b.addColumnGuide(explained)
	firstHidden := len(b.contents)
	for _, t := range report.Tables {
		if !slices.Contains(shown, t) && t.Name != schema.SummaryTable.Name { // its one row is on the first sheet
			b.addTable(t)
		}
	}
	b.hideFrom(firstHidden)
	b.fillSummary(report, schema.FindingsTable.In(clipped))
	if b.err != nil {
		return fmt.Errorf("laying out the workbook: %w", b.err)
	}
	return errors.Join(b.pack(ctx, out), b.file.Close())
}

func (b *book) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// hideFrom hides the sheets from one entry of the contents on.
func (b *book) hideFrom(first int) {
	for i := first; i < len(b.contents); i++ {
		b.contents[i].hidden = true
		if sheet := b.contents[i].sheet; sheet != "" {
			b.check(b.file.SetSheetVisible(sheet, false))
		}
	}
}

func (b *book) addTable(t *table.Table) {
	switch {
	case t.Absent != "":
		b.contents = append(b.contents, entry{name: t.Name, note: t.Absent})
	case t.Rows() > b.limits.table && t.Name != schema.StudentsTable.Name:
		note := fmt.Sprintf("Its %d rows are too many for this workbook: open tables/%s.csv.", t.Rows(), t.Name)
		b.contents = append(b.contents, entry{name: t.Name, note: note})
	default:
		b.addSheets(t.Name, t)
	}
}

// addSheets adds as many sheets as the table's rows need, and returns the first.
func (b *book) addSheets(name string, t *table.Table) *sheet {
	first := len(b.sheets)
	for from := 0; from == 0 || from < t.Rows(); from += b.limits.sheet {
		s := b.addSheet(b.freeName(name), t, from, min(t.Rows(), from+b.limits.sheet))
		note := t.About
		if from > 0 {
			note = fmt.Sprintf("Continues %s from row %d.", name, from+1)
		}
		b.contents = append(b.contents, entry{name: xlsx.Unescape(s.name), sheet: s.name, note: note})
	}
	return b.sheets[first]
}

// freeName makes an escaped name that Excel takes and no other sheet has.
func (b *book) freeName(wanted string) string {
	const longest = 26 // leaves room for a number within Excel's 31 characters
	var kept, name string
	for _, r := range wanted {
		if unicode.IsControl(r) || strings.ContainsRune(`:\/?*[]'`, r) {
			r = '_'
		}
		if kept += string(r); len(xlsx.Escape(kept)) > longest {
			break
		}
		name = xlsx.Escape(kept)
	}
	for n, candidate := 2, name; ; n++ {
		if index, _ := b.file.GetSheetIndex(candidate); index < 0 && !strings.EqualFold(candidate, "History") { // Excel reserves it
			return candidate
		}
		candidate = fmt.Sprintf("%s (%d)", name, n)
	}
}
