package page

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/table"
)

const (
	dateLayout  = "2 Jan 2006"
	usualPlaces = 2 // of decimals
)

// format writes a value for reading, by its column's kind and unit.
func format(column table.Column, row int) string {
	switch {
	case column.Kind == table.KindText:
		return column.Text(row)
	case column.IsNull(row):
		return table.Undefined
	case column.Unit == table.UnitSeconds:
		return table.FormatDuration(column.Float(row))
	}
	switch column.Kind {
	case table.KindInteger:
		return formatCount(int(column.Float(row)))
	case table.KindRatio:
		return table.FormatRatio(column.Float(row))
	case table.KindDate:
		return column.Time(row).Format(dateLayout)
	case table.KindTime:
		return column.Time(row).Format(time.DateTime)
	case table.KindBool:
		if column.Values.(*array.Boolean).Value(row) {
			return "yes"
		}
		return "no"
	}
	return formatDecimal(column.Float(row), usualPlaces)
}

func formatCell(row table.Row, key table.AnyKey) string { return format(row.Table.Of(key), row.Index) }

func formatCount(n int) string {
	if n >= 0 && n < 1000 {
		return strconv.Itoa(n)
	}
	return humanize.Comma(int64(n))
}

// counted writes "1 task" or "1,200 tasks".
func counted(n int, noun string) string {
	return formatCount(n) + " " + english.PluralWord(n, noun, "")
}

// formatDecimal writes a true minus sign, and none before zero.
func formatDecimal(value float64, places int) string {
	if math.IsNaN(value) {
		return table.Undefined
	}
	power := math.Pow10(places)
	size := math.Round(math.Abs(value)*power) / power
	text := strconv.FormatFloat(size, 'f', places, 64)
	if value < 0 && size > 0 {
		return "−" + text
	}
	return text
}

// formatDays writes a range of days without repeating its month or year.
func formatDays(from, to time.Time) string {
	layout := dateLayout
	if from.Year() == to.Year() {
		layout = "2 Jan"
		if from.Month() == to.Month() {
			layout = "2"
		}
	}
	return from.Format(layout) + " to " + to.Format(dateLayout)
}

// joinParts joins the texts that are not empty.
func joinParts(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// labelled writes "Level 7", or nothing without a label. A label of several words, such as "Unit 3", speaks for itself.
func labelled(word, label string) string {
	if label == "" || strings.Contains(label, " ") {
		return label
	}
	return word + " " + label
}
