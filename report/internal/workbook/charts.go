package workbook

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// chart is a native chart of one column against another, drawn from the table's own sheet.
type chart struct {
	kind   excelize.ChartType
	title  string
	table  table.ID
	x, y   table.AnyKey
	beside table.AnyKey // a column to draw in grey, or nil
}

// charts are in order of preference; the summary has room for the first four that the log supports.
var charts = []chart{
	{excelize.Line, "Active students by week", schema.WeeklyTable, schema.Date, schema.ActiveStudents, nil},
	{excelize.Line, "Success by week (grey: what the tasks predict)", schema.WeeklyTable, schema.Date, schema.SuccessRatio, schema.ExpectedSuccessRatio},
	{excelize.Col, "Difficulty by level (logits)", schema.LevelsTable, schema.Level, schema.Difficulty, nil},
	{excelize.Scatter, "Tasks: success against time", schema.TasksTable, schema.MedianTime, schema.SuccessRatio, nil},
	{excelize.Scatter, "Tasks: success against difficulty", schema.TasksTable, schema.Difficulty, schema.SuccessRatio, nil},
	{excelize.Col, "Students who solved at least so many tasks", schema.FunnelTable, schema.TasksSolved, schema.Students, nil},
}

const (
	chartWidth, chartHeight   = 440, 285 // in pixels
	chartRows                 = 15
	mostCharts, chartsAbreast = 4, 2
	chartColumns              = 7
)

// addCharts draws the charts two abreast.
func (b *book) addCharts(tables table.Set) {
	drawn, row := 0, 2
	for _, c := range charts {
		t := c.table.In(tables)
		first := slices.IndexFunc(b.sheets, func(s *sheet) bool { return s.table == t })
		if drawn == mostCharts || first < 0 || isEmpty(t.Of(c.x)) || isEmpty(t.Of(c.y)) {
			continue
		}
		if drawn == chartsAbreast {
			row = b.rowBelow(row, chartHeight)
		}
		corner := fmt.Sprintf("%s%d", columnLetter(6+drawn%chartsAbreast*chartColumns), row)
		b.check(b.file.AddChart(summarySheet, corner, c.on(b.sheets[first])))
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
	axis := func(column table.Column) excelize.ChartAxis {
		formats := map[table.Kind]string{table.KindRatio: "0%", table.KindDate: "d mmm yy"}
		return excelize.ChartAxis{
			Font:   excelize.Font{Size: 9, Color: grey},
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: formats[column.Kind]}, TickLabelPosition: excelize.ChartTickLabelLow,
		}
	}
	var series []excelize.ChartSeries
	draw := func(key table.AnyKey, colour string) {
		x, y, fill := s.table.Index(c.x.Name()), s.table.Index(key.Name()), solid(colour)
		series = append(series, excelize.ChartSeries{
			Name: ref(s.name, "$"+columnLetter(y)+"$1"), Categories: ref(s.name, s.cells(x)), Values: ref(s.name, s.cells(y)),
			Fill: fill, Line: excelize.LineOptions{Fill: fill}, Marker: excelize.ChartMarker{Symbol: "circle", Size: 4, Fill: fill},
		})
	}
	if c.beside != nil {
		draw(c.beside, paleGrey)
	}
	draw(c.y, blue)
	x, y := axis(s.table.Of(c.x)), axis(s.table.Of(c.y))
	x.Title.Paragraph = []excelize.RichTextRun{{Text: withUnit(s.table.Of(c.x)), Font: &x.Font}}
	y.MajorGridLines = true
	if s.table.Of(c.y).Kind == table.KindRatio {
		y.Maximum = new(1.0)
	}
	if s.table.Of(c.x).Kind == table.KindDate {
		x.Alignment.TextRotation = -45
	}
	return &excelize.Chart{
		Type: c.kind, Series: series, XAxis: x, YAxis: y,
		Title:     excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: c.title, Font: &excelize.Font{Bold: true, Size: 12, Color: ink}}}},
		Legend:    excelize.ChartLegend{Position: "none"},
		Dimension: excelize.ChartDimension{Width: chartWidth, Height: chartHeight}, VaryColors: new(false), ShowBlanksAs: "gap",
	}
}
