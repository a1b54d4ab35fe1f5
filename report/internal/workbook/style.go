package workbook

import (
	"cmp"
	"math"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Blue and orange stay apart for colour-blind readers. Orange is what needs a look.
const (
	ink        = "1F3A5F"
	blue       = "2B6CB0"
	paleBlue   = "A9CBE8"
	paleOrange = "F5B97F"
	paleYellow = "FFF9E5"
	white      = "FFFFFF"
	paleGrey   = "B4BCC6"
	grey       = "5F6B7A"
)

// role is the font of a kind of text. The zero value is plain.
type role struct {
	bold              bool
	colour, underline string
	points            float64
}

var (
	plain   = role{}
	header  = role{bold: true, colour: white}
	title   = role{bold: true, colour: ink, points: 18}
	heading = role{bold: true, colour: ink, points: 13}
	note    = role{colour: grey}
	link    = role{colour: blue, underline: "single"}
)

// look is what sets one cell style apart from another.
type look struct {
	role   role
	format string
	wrap   bool
	right  bool
	typed  bool // for people to fill in
}

func (b *book) style(l look) int {
	if id, made := b.styles[l]; made {
		return id
	}
	font := &excelize.Font{Family: "Calibri", Size: cmp.Or(l.role.points, 11), Bold: l.role.bold, Color: l.role.colour, Underline: l.role.underline}
	style := &excelize.Style{Font: font, Alignment: &excelize.Alignment{Vertical: "top", WrapText: l.wrap}}
	// The indent keeps text off the number to its left, and a header off its filter button.
	switch {
	case l.right:
		style.Alignment.Horizontal, style.Alignment.Indent = "right", 2
	case l.format == textFormat || l.role == header:
		style.Alignment.Horizontal, style.Alignment.Indent = "left", 1
	}
	if l.role == header {
		style.Fill = solid(ink)
	}
	if l.typed {
		style.Fill, style.Alignment.Horizontal, style.Alignment.Indent = solid(paleYellow), "left", 1
		style.Border = []excelize.Border{{Type: "bottom", Style: 1, Color: paleGrey}, {Type: "left", Style: 1, Color: paleGrey}}
	}
	if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	id, err := b.file.NewStyle(style)
	b.check(err)
	b.styles[l] = id
	return id
}

func solid(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

const (
	textFormat    = "@"
	dateFormat    = "yyyy-mm-dd"
	percentFormat = "0.0%"
	countFormat   = "#,##0"
	tenthsFormat  = "#,##0.0"
)

func numberFormat(column table.Column) string {
	switch column.Kind {
	case table.KindText:
		return textFormat
	case table.KindInteger:
		// A label, or a number of unknown meaning, may be a year or an id.
		if column.Meaning == "" || column.Name == schema.Level.Name() || column.Name == schema.Phase.Name() {
			return "0"
		}
		return countFormat
	case table.KindRatio:
		return percentFormat
	case table.KindDate:
		return dateFormat
	case table.KindTime:
		return "yyyy-mm-dd hh:mm:ss"
	case table.KindNumber:
		switch column.Unit {
		case table.UnitSeconds, table.UnitHours:
			return tenthsFormat
		case table.UnitLogits:
			if strings.Contains(column.Name, schema.Slope.Name()) { // the gain from one opportunity is small
				return "0.000"
			}
			return "0.00"
		}
		if !mostlyWhole(column) {
			return "#,##0.000"
		}
	}
	return ""
}

// mostlyWhole reports whether a column's first numbers are counts more often than not, which fixed decimals would clutter.
func mostlyWhole(column table.Column) bool {
	lead := 0
	for row := range min(column.Values.Len(), widthSample) {
		if value := column.Float(row); value == math.Trunc(value) {
			lead++
		} else if !column.IsNull(row) {
			lead--
		}
	}
	return lead >= 0
}

// colourScale shades success, time, difficulty and wheel-spinning. Its ends are percentiles, so that one outlier does not wash it out.
func colourScale(column table.Column) []excelize.ConditionalFormatOptions {
	low, high := paleBlue, paleOrange
	switch name := column.Name; {
	case column.Kind == table.KindText:
		return nil
	case strings.HasPrefix(name, schema.SuccessRatio.Name()), name == schema.Ability.Name(), name == schema.EndRatio.Name():
		low, high = high, low
	case strings.HasPrefix(name, schema.MedianTime.Name()), name == schema.Difficulty.Name(), name == schema.WheelSpinningShare.Name():
	default:
		return nil
	}
	return []excelize.ConditionalFormatOptions{{
		Type: "3_color_scale", Criteria: "=",
		MinType: "percentile", MinValue: "5", MinColor: low,
		MidType: "percentile", MidValue: "50", MidColor: white,
		MaxType: "percentile", MaxValue: "95", MaxColor: high,
	}}
}
