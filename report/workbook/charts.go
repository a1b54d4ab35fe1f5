package workbook

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/table"
)

// chart is a native chart of one column against another, drawn from the table's own sheet.
type chart struct {
	kind        excelize.ChartType
	title       string
	table, x, y string
	beside      string // a column to draw in grey, or ""
}

// charts are in order of preference; the summary has room for the first four that the log supports.
var charts = []chart{
	{excelize.Line, "Active students by week", "weekly", "date", "active_students", ""},
	{excelize.Line, "Success by week (grey: what the tasks predict)", "weekly", "date", "success_ratio", "expected_success_ratio"},
	{excelize.Col, "Difficulty by level (logits)", "levels", "level", "difficulty", ""},
	{excelize.Scatter, "Tasks: success against time", "tasks", "median_time", "success_ratio", ""},
	{excelize.Scatter, "Tasks: success against difficulty", "tasks", "difficulty", "success_ratio", ""},
	{excelize.Col, "Students who solved at least so many tasks", "funnel", "tasks_solved", "students", ""},
}

const (
	chartWidth, chartHeight = 440, 285 // in pixels
	chartRows               = 15
	chartColumns            = 7
)

// addCharts draws the charts two abreast.
func (b *book) addCharts(tables table.Set) {
	drawn, row := 0, 2
	for _, c := range charts {
		s := b.sheetOf(tables.Get(c.table))
		if drawn == 4 || s == nil || isEmpty(s.table.Col(c.x)) || isEmpty(s.table.Col(c.y)) {
			continue
		}
		if drawn == 2 {
			row = b.rowBelow(row, chartHeight)
		}
		corner := fmt.Sprintf("%s%d", columnLetter(6+drawn%2*chartColumns), row)
		b.check(b.file.AddChart(summarySheet, corner, c.on(s)))
		drawn++
	}
}

// rowBelow finds the first row of the summary that lies so many pixels below another.
func (b *book) rowBelow(row int, pixels float64) int {
	const pixelsPerPoint = 4.0 / 3
	for ; pixels > 0 && b.err == nil; row++ {
		points, err := b.file.GetRowHeight(summarySheet, row)
		b.check(err)
		pixels -= max(points, 1) * pixelsPerPoint
	}
	return row
}

func isEmpty(column table.Column) bool { return column.Values.NullN() == column.Values.Len() }

func (c chart) on(s *sheet) *excelize.Chart {
	index := func(name string) int {
		return slices.IndexFunc(s.table.Columns, func(column table.Column) bool { return column.Name == name })
	}
	axis := func(column table.Column) excelize.ChartAxis {
		formats := map[table.Kind]string{table.KindRatio: "0%", table.KindDate: "d mmm yy"}
		return excelize.ChartAxis{
			Font:   excelize.Font{Size: 9, Color: grey},
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: formats[column.Kind]}, TickLabelPosition: excelize.ChartTickLabelLow,
		}
	}
	var series []excelize.ChartSeries
	for _, drawn := range [][2]string{{c.beside, paleGrey}, {c.y, blue}} {
		if y, fill := index(drawn[0]), (excelize.Fill{Type: "pattern", Pattern: 1, Color: drawn[1:]}); y >= 0 {
			series = append(series, excelize.ChartSeries{
				Name: ref(s.name, "$"+columnLetter(y)+"$1"), Categories: ref(s.name, s.cells(index(c.x))), Values: ref(s.name, s.cells(y)),
				Fill: fill, Line: excelize.LineOptions{Fill: fill}, Marker: excelize.ChartMarker{Symbol: "circle", Size: 4, Fill: fill},
			})
		}
	}
	x, y := axis(s.table.Col(c.x)), axis(s.table.Col(c.y))
	x.Title.Paragraph = []excelize.RichTextRun{{Text: withUnit(s.table.Col(c.x)), Font: &x.Font}}
	y.MajorGridLines = true
	if s.table.Col(c.y).Kind == table.KindRatio {
		y.Maximum = new(1.0)
	}
	if s.table.Col(c.x).Kind == table.KindDate {
		x.Alignment.TextRotation = -45
	}
	return &excelize.Chart{
		Type: c.kind, Series: series, XAxis: x, YAxis: y,
		Title:     excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: c.title, Font: &excelize.Font{Bold: true, Size: 12, Color: ink}}}},
		Legend:    excelize.ChartLegend{Position: "none"},
		Dimension: excelize.ChartDimension{Width: chartWidth, Height: chartHeight}, VaryColors: new(false), ShowBlanksAs: "gap",
	}
}
