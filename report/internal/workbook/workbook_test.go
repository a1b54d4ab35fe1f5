package workbook

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func simulated(t *testing.T) table.Set {
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks, options.Faults = 8000, 18, []string{simulate.Slow}
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	return must(metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil))
}

func open(t *testing.T, report Report, limits limits) *excelize.File {
	t.Helper()
	var file bytes.Buffer
	if err := write(t.Context(), &file, report, limits); err != nil {
		t.Fatal(err)
	}
	return must(excelize.OpenReader(&file))
}

var roomy = limits{sheet: 100_000, table: 100_000}

func section(name string, columns ...table.Column) table.Section {
	return table.Section{Name: name, Table: table.New(name, name, "", columns...)}
}

func TestEveryTableHasASheetToWorkIn(t *testing.T) {
	tables := simulated(t)
	file := open(t, Report{Title: "A course", Tables: tables}, roomy)
	guide := fmt.Sprint(must(file.GetRows(columnsSheet)))
	for _, shown := range tables {
		for _, column := range shown.Columns {
			if column.Meaning == "" || !strings.Contains(guide, column.Meaning) {
				t.Errorf("%s.%s is not explained", shown.Name, column.Name)
			}
		}
		if shown.Absent != "" || shown.Name == "summary" {
			continue
		}
		if rows := must(file.GetRows(shown.Name)); len(rows) != shown.Rows()+1 || len(rows[0]) != len(shown.Columns) {
			t.Errorf("%s has %d rows, want %d", shown.Name, len(rows)-1, shown.Rows())
		}
		filtered := slices.ContainsFunc(file.GetDefinedName(), func(name excelize.DefinedName) bool { return name.Scope == shown.Name })
		if panes := must(file.GetPanes(shown.Name)); !panes.Freeze || panes.YSplit != 1 || !filtered {
			t.Errorf("%s lacks a frozen header or a filter", shown.Name)
		}
	}
	if len(must(file.GetConditionalFormats("tasks"))) == 0 {
		t.Error("the tasks have no colour scale")
	}
	if _, drawn := file.Pkg.Load("xl/charts/chart4.xml"); !drawn {
		t.Error("the summary lacks its four charts")
	}
}

func TestTheFixListLinksToTheTask(t *testing.T) {
	file := open(t, Report{Tables: simulated(t)}, roomy)
	rows := must(file.GetRows(fixListSheet))
	slow := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, "slow") })
	_, target, err := file.GetCellHyperLink(fixListSheet, fmt.Sprintf("A%d", slow+1))
	if err != nil {
		t.Fatal(err)
	}
	if name := must(file.GetCellValue("tasks", strings.Replace(target, "'tasks'!A", "B", 1))); name == "" || name != rows[slow][0] {
		t.Errorf("%s links to %s, which is %s", rows[slow][0], target, name)
	}
}

func TestTheFixListLinksToTheConcept(t *testing.T) {
	tables := simulated(t)
	findings, concepts := schema.FindingsTable.In(tables), schema.ConceptsTable.In(tables)
	last := schema.Concept.In(concepts).At(concepts.Rows() - 1)
	findings.Columns[findings.Index("task")] = schema.Task.With(make([]string, findings.Rows()))
	findings.Columns[findings.Index("concept")] = schema.Concept.With(slices.Repeat([]string{last}, findings.Rows()))
	file := open(t, Report{Tables: tables}, roomy)
	_, target, err := file.GetCellHyperLink(fixListSheet, "A2")
	if err != nil || must(file.GetCellValue("concepts", strings.TrimPrefix(target, "'concepts'!"))) != last {
		t.Errorf("%s links to %s, %v", last, target, err)
	}
	slope := must(file.GetRows("concepts"))[1][concepts.Index("slope")]
	if want := fmt.Sprintf("%.3f", schema.Slope.In(concepts).At(0)); slope != want {
		t.Errorf("a slope of %s shows as %s", want, slope)
	}
}

func TestTextStaysAsTyped(t *testing.T) {
	texts := []string{"=1+1", "<script>&amp;", "Řehoř 日本 🚀", "007", " padded ", "_x0041_", "bell\a", "two\r\nlines"}
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("odd", table.Text("=A1", "", "", texts))}}, roomy)
	if diff := cmp.Diff(append([]string{"=A1"}, texts...), must(file.GetCols("odd"))[0]); diff != "" {
		t.Error(diff)
	}
	for _, cell := range []string{"A2", "A5"} {
		if must(file.GetCellType("odd", cell)) != excelize.CellTypeInlineString || must(file.GetCellFormula("odd", cell)) != "" {
			t.Errorf("%s is not plain text", cell)
		}
	}
}

func TestTextBeyondACellIsClippedAndStaysApart(t *testing.T) {
	fits, long := strings.Repeat("é", excelize.TotalCellChars), strings.Repeat("🚀", 20_000)
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("long", table.Text("id", "", "", []string{fits, long + "1", long + "2"}))}}, roomy)
	cells := must(file.GetCols("long"))[0][1:]
	if length := len(utf16.Encode([]rune(cells[1]))); cells[0] != fits || cells[1] == cells[2] || length > excelize.TotalCellChars {
		t.Errorf("a text that fits was cut, or the others are alike, or %d characters long", length)
	}
}

func TestValuesAreRealAndFormatted(t *testing.T) {
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("values",
		table.Ratio("share", "", "", []float64{math.NaN(), 0.863}),
		table.Date("day", "", "", []arrow.Date32{table.Missing, 17599}),
		table.Bool("yes", "", "", []bool{false, true}),
		table.Integer("count", "", "How many.", []int{0, 11117}),
	)}}, roomy)
	shown, raw := must(file.GetRows("values")), must(file.GetRows("values", excelize.Options{RawCellValue: true}))
	want := [][]string{{"", "", "FALSE", "0"}, {"86.3%", "2018-03-09", "TRUE", "11,117"}, {"0.863", "43168", "1", "11117"}}
	if diff := cmp.Diff(want, append(shown[1:], raw[2])); diff != "" {
		t.Error(diff)
	}
}

func TestLongTablesContinueOrAreLeftToTheFiles(t *testing.T) {
	tables := simulated(t)
	file := open(t, Report{Tables: tables}, limits{sheet: 150, table: 100})
	var ids []string
	for _, name := range file.GetSheetList() {
		if strings.HasPrefix(name, "students") {
			ids = append(ids, must(file.GetCols(name))[0][1:]...)
		}
	}
	students := tables.Get("students")
	if len(ids) != students.Rows() || len(ids) <= 300 || ids[150] != students.Col("student").Text(150) {
		t.Errorf("the sheets hold %d of %d students", len(ids), students.Rows())
	}
	if slices.Contains(file.GetSheetList(), "hours") || !strings.Contains(fmt.Sprint(must(file.GetRows(summarySheet))), "tables/hours.csv") {
		t.Error("a table of 168 rows was to be left to tables/, and said so")
	}
}

func TestAnySectionNameMakesASheet(t *testing.T) {
	long := strings.Repeat("é", 40)
	sections := table.Map([]string{"columns", "history", "a[1]:'b'", long, long + "2"}, func(name string) table.Section {
		return section(name, table.Integer("n", "", "", []int{1}))
	})
	names := open(t, Report{Tables: simulated(t), Sections: sections}, roomy).GetSheetList()
	want := []string{"columns", "history (2)", "a_1___b_", long[:26], long[:26] + " (2)", "Columns (2)"}
	if diff := cmp.Diff(want, names[slices.Index(names, "columns"):][:len(want)]); diff != "" {
		t.Error(diff)
	}
}

func TestWhatExcelWouldAlterIsShownAsItIs(t *testing.T) {
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("far",
		table.Date("day", "", "", []arrow.Date32{-62091, table.Missing}),
		table.Integer("id", "", "", []int{9007199254740993, 1}),
		table.Integer("year", "", "", []int{2025, 2026}),
	)}}, roomy)
	want := [][]string{{"1800-01-01", "9007199254740993", "2025"}, {"", "1", "2026"}}
	if diff := cmp.Diff(want, must(file.GetRows("far"))[1:]); diff != "" {
		t.Error(diff)
	}
	if must(file.GetCellType("far", "B2")) != excelize.CellTypeInlineString {
		t.Error("an id of 16 digits is a number")
	}
}

func TestOnlyTheSheetsThatPeopleUseAreInView(t *testing.T) {
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("own", table.Integer("n", "", "", []int{1}))}}, roomy)
	inView := slices.DeleteFunc(file.GetSheetList(), func(name string) bool { return !must(file.GetSheetVisible(name)) })
	want := []string{"Summary", "Fix list", "tasks", "levels", "concepts", "students", "weekly", "own", "Columns"}
	if diff := cmp.Diff(want, inView); diff != "" {
		t.Error(diff)
	}
	var linked []string
	for row := range must(file.GetRows(summarySheet)) {
		if isLink, target, _ := file.GetCellHyperLink(summarySheet, fmt.Sprintf("A%d", row+1)); isLink {
			linked = append(linked, strings.Split(target, "'")[1])
		}
	}
	if diff := cmp.Diff(want[1:], linked); diff != "" {
		t.Errorf("the summary's links: %s", diff)
	}
}

func part(file *excelize.File, name string) string {
	content, _ := file.Pkg.Load(name)
	return string(content.([]byte))
}

func TestTheScatterChartHasNumbersOnBothAxes(t *testing.T) {
	chart := part(open(t, Report{Tables: simulated(t)}, roomy), "xl/charts/chart4.xml")
	if !strings.Contains(chart, "<xVal><numRef>") || strings.Contains(chart, "lblAlgn") {
		t.Error(chart)
	}
}

func TestHeadersAndSheetNamesAreEscaped(t *testing.T) {
	headers := []string{"_x0041_", "_x0041_x0042_", "bell\a", "_x005F_"}
	columns := table.Map(headers, func(name string) table.Column { return table.Integer(name, "", "", []int{1}) })
	file := open(t, Report{Tables: simulated(t), Sections: []table.Section{section("a_x0041_\a", columns...)}}, roomy)
	const stored = "a_x005F_x0041__"
	if diff := cmp.Diff(headers, must(file.GetRows(stored))[0]); diff != "" {
		t.Error(diff)
	}
	if !slices.Contains(must(file.GetCols(summarySheet))[0], "a_x0041__") || !strings.Contains(part(file, "xl/worksheets/sheet1.xml"), stored) {
		t.Error("the summary does not name the sheet and link to it")
	}
}
