package workbook

import (
	"fmt"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/report/internal/fixlist"
	"example.com/pipeline/report/internal/xlsx"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// totals are the summary's columns that the first sheet shows.
var totals = []table.AnyKey{
	schema.FirstDay, schema.AsOf, schema.Attempts, schema.Solved, schema.SuccessRatio, schema.FirstTryRatio, schema.EventualRatio,
	schema.MedianTime, schema.Students, schema.StudentsSolved, schema.Tasks, schema.TasksTested, schema.Findings, schema.NewFindings, schema.Rejected,
}

const leadingFindings = 3

// cursor writes the first sheet from top to bottom.
type cursor struct {
	*book
	row int
}

func (b *book) fillSummary(report Report, findings *table.Table) {
	summary := schema.SummaryTable.In(report.Tables)
	b.check(b.file.SetSheetView(summarySheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.check(b.file.SetColWidth(summarySheet, "A", "A", 30))
	b.check(b.file.SetColWidth(summarySheet, "B", "E", 16))
	b.fitToPage(summarySheet)

	c := &cursor{book: b, row: 1}
	c.text(0, report.Title, title)
	c.row++
	if week := schema.ThisWeekTable.In(report.Tables); week.Rows() > 0 {
		c.heading(fmt.Sprintf("%s, %s to %s", week.Title, summary.Of(schema.WeekStart).Text(0), summary.Of(schema.AsOf).Text(0)))
		c.week(week)
		c.paragraph(summary.Of(schema.WeekDominance).Text(0), note)
	}
	if items, more := fixlist.Lead(findings, summary.Row(0).Has(schema.AsOf), leadingFindings); len(items) > 0 {
		c.heading("To fix")
		for _, item := range items {
			c.paragraph(item.String(), plain)
		}
		if more > 0 {
			c.paragraph(fmt.Sprintf("The Fix list has %d more.", more), note)
		}
	}
	c.heading("In all")
	for _, key := range totals {
		if column := summary.Of(key); !column.IsNull(0) {
			c.text(0, withUnit(column), plain)
			c.number(1, column, 0, numberFormat(column))
			c.row++
		}
	}
	b.addCharts(report.Tables)
	c.row = max(c.row, 2*chartRows)
	c.heading("Sheets")
	c.listContents(false)
	c.heading("Hidden sheets")
	c.paragraph("To show one, right-click a sheet's tab and choose Unhide or Show Sheet. Each is also a file in tables/.", note)
	c.listContents(true)
}

func (c *cursor) week(week *table.Table) {
	for i, label := range []string{"", week.Of(schema.ThisWeek).Title, week.Of(schema.WeekBefore).Title, week.Of(schema.UsualWeek).Title, "Change"} {
		c.styled(i, label, look{role: header, right: i > 0})
	}
	formats := map[schema.MeasureUnit]string{schema.AsCount: countFormat, schema.AsRatio: percentFormat, schema.AsHours: tenthsFormat}
	changes := map[schema.Direction]string{schema.Up: "▲ up", schema.Down: "▼ down", schema.WithinNoise: "within noise"}
	for row := range week.Rows() {
		c.row++
		format := formats[schema.Unit.In(week).At(row)]
		c.text(0, week.Of(schema.MeasureLabel).Text(row), plain)
		for i, key := range []table.AnyKey{schema.ThisWeek, schema.WeekBefore, schema.UsualWeek} {
			c.number(i+1, week.Of(key), row, format)
		}
		c.styled(4, changes[schema.Change.In(week).At(row)], look{role: note, right: true})
		if !week.Of(schema.Expected).IsNull(row) {
			c.row++
			c.text(0, "  what the tasks predict", note)
			c.number(1, week.Of(schema.Expected), row, format)
			c.number(3, week.Of(schema.UsualExpected), row, format)
		}
	}
	c.row++
}

// listContents lists the sheets in view or the hidden ones, to which a link would lead nowhere.
func (c *cursor) listContents(hidden bool) {
	for _, entry := range c.contents {
		switch {
		case entry.hidden != hidden:
			continue
		case entry.sheet == "" || hidden:
			c.text(0, entry.name, note)
		default:
			c.text(0, entry.name, link)
			c.check(c.file.SetCellHyperLink(summarySheet, c.cell(0), ref(entry.sheet, "A1"), "Location"))
		}
		c.text(1, entry.note, note)
		c.row++
	}
}

func (c *cursor) heading(text string) {
	c.row++
	c.text(0, text, heading)
	c.row++
}

func (c *cursor) cell(column int) string { return fmt.Sprintf("%s%d", columnLetter(column), c.row) }

// paragraph wraps text across the left-hand columns, clear of the charts.
func (c *cursor) paragraph(text string, role role) {
	if text == "" {
		return
	}
	const width = 94 // of the five columns
	c.styled(0, text, look{role: role, wrap: true})
	c.check(c.file.MergeCell(summarySheet, c.cell(0), c.cell(4)))
	c.check(c.file.SetRowHeight(summarySheet, c.row, float64(height(text, width))))
	c.row++
}

func (c *cursor) text(column int, text string, role role) { c.styled(column, text, look{role: role}) }

func (c *cursor) styled(column int, text string, l look) {
	c.check(c.file.SetCellStr(summarySheet, c.cell(column), xlsx.Escape(text)))
	c.check(c.file.SetCellStyle(summarySheet, c.cell(column), c.cell(column), c.style(l)))
}

func (c *cursor) number(column int, from table.Column, row int, format string) {
	if from.IsNull(row) {
		return
	}
	value := from.Float(row)
	if from.Kind == table.KindDate {
		value += unixEpochSerial
	}
	c.check(c.file.SetCellFloat(summarySheet, c.cell(column), value, -1, 64))
	c.check(c.file.SetCellStyle(summarySheet, c.cell(column), c.cell(column), c.style(look{format: format, right: true})))
}

func withUnit(column table.Column) string {
	if column.Unit == "" {
		return column.Title
	}
	return column.Title + " (" + column.Unit + ")"
}
