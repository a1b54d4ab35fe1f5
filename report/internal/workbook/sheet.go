package workbook

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// sheet shows the rows of a table in [from, to), below a header.
type sheet struct {
	name     string // escaped
	id       int
	table    *table.Table
	from, to int
	layouts  []layout
}

// layout is how a column is shown.
type layout struct {
	look
	width              int // in characters
	style, headerStyle int
}

const (
	widestColumn = 64  // in characters; longer text wraps
	narrowSheet  = 12  // columns that fit on a screen
	widthSample  = 200 // rows looked at to fit a column
)

func (b *book) addSheet(name string, t *table.Table, from, to int) *sheet {
	index, err := b.file.NewSheet(name)
	b.check(err)
	s := &sheet{name: name, id: index + 1, table: t, from: from, to: to}
	b.sheets = append(b.sheets, s)

	s.layouts = table.Map(t.Columns, func(column table.Column) layout {
		width := s.fit(column)
		return layout{format: numberFormat(column), wrap: width > widestColumn, right: column.Kind != table.KindText, width: min(width, widestColumn)}
	})
	if name == fixListSheet {
		b.formatFixList(s)
	}
	for i, column := range t.Columns {
		l := &s.layouts[i]
		l.style, l.headerStyle = b.style(l.look), b.style(look{role: header, right: l.right})
		b.check(b.file.SetColWidth(name, columnLetter(i), columnLetter(i), float64(l.width)))
		if scale := colourScale(column); scale != nil && to > from {
			b.check(b.file.SetConditionalFormat(name, s.cells(i), scale))
		}
	}
	area := fmt.Sprintf("A1:%s%d", columnLetter(len(t.Columns)-1), s.lastRow())
	b.check(b.file.SetSheetDimension(name, area))
	b.check(b.file.AutoFilter(name, area, nil))
	b.check(b.file.AddIgnoredErrors(name, area, excelize.IgnoredErrorsNumberStoredAsText))
	frozen := s.frozenColumns()
	panes := &excelize.Panes{Freeze: true, XSplit: frozen, YSplit: 1, TopLeftCell: columnLetter(frozen) + "2", ActivePane: "bottomLeft"}
	if frozen > 0 {
		panes.ActivePane = "bottomRight"
	}
	b.check(b.file.SetPanes(name, panes))
	b.fitToPage(name)
	return s
}

func (b *book) fitToPage(name string) {
	b.check(b.file.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToHeight: new(0)}))
}

// frozenColumns keeps what names a row in view on a wide sheet.
func (s *sheet) frozenColumns() int {
	switch columns := s.table.Columns; {
	case len(columns) <= narrowSheet:
		return 0
	case columns[1].Name == schema.Name.Name():
		return 2
	}
	return 1
}

func (s *sheet) lastRow() int { return s.to - s.from + 1 }

// cells is the range of a column's values.
func (s *sheet) cells(column int) string {
	return fmt.Sprintf("$%[1]s$2:$%[1]s$%[2]d", columnLetter(column), s.lastRow())
}

// ref names a range for use on another sheet.
func ref(sheet, cells string) string { return "'" + sheet + "'!" + cells }

// fit is the width that shows a column's header beside its filter button, and a sample of its values.
func (s *sheet) fit(column table.Column) int {
	width := utf8.RuneCountInString(column.Name) + 5
	for row := s.from; row < s.to; row += 1 + (s.to-s.from)/widthSample {
		text := column.Text(row)
		if column.Kind != table.KindText {
			whole, _, _ := strings.Cut(text, ".")
			text = whole + ",.000"
		}
		width = max(width, utf8.RuneCountInString(text)+3)
	}
	return width
}

// height is what text needs when wrapped to a width, in points; not every program fits rows by itself.
func height(text string, width int) int {
	const lineHeight, mostLines = 15, 12
	lines := 0
	for line := range strings.SplitSeq(text, "\n") {
		lines += 1 + utf8.RuneCountInString(line)/width
	}
	return min(lines, mostLines)*lineHeight + 3
}

// rowHeight is 0 on a sheet where no text wraps.
func (s *sheet) rowHeight(row int) (points int) {
	for i := range s.layouts {
		if l := &s.layouts[i]; l.wrap {
			points = max(points, height(s.table.Columns[i].Text(row), l.width))
		}
	}
	return points
}

func columnLetter(index int) string {
	letter, _ := excelize.ColumnNumberToName(index + 1) // beyond Excel's columns, the next use of it fails
	return letter
}
