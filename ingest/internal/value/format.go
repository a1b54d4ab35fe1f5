package value

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// DateFormat is what the user has said of the dates. The zero value says nothing.
type DateFormat struct {
	// Ordered is whether DayFirst was given, so that the data need not decide it.
	Ordered, DayFirst bool
	// ExcelEpoch, unless 0, makes small numbers count the days since then.
	ExcelEpoch int32

	pattern, layout   string
	hasClock, hasZone bool
}

// Go's layouts for the directives of strftime. The unpadded ones read padded numbers too.
var directives = map[byte]string{
	'Y': "2006", 'y': "06", 'm': "1", 'd': "2", 'e': "2", 'b': "Jan", 'B': "January", 'a': "Mon", 'A': "Monday", 'j': "002",
	'H': "15", 'I': "3", 'M': "04", 'S': "05", 'f': "999999", 'p': "PM", 'z': "Z07:00", 'F': "2006-1-2", 'T': "15:04:05",
}

// ParseDateFormat reads the date_format setting: "", "day-first", "month-first", "excel" or a strftime pattern.
func ParseDateFormat(setting string) (DateFormat, error) {
	switch setting {
	case "":
		return DateFormat{}, nil
	case "day-first", "month-first":
		return DateFormat{Ordered: true, DayFirst: setting == "day-first"}, nil
	case "excel":
		return DateFormat{ExcelEpoch: Excel1900}, nil
	}
	var layout, used strings.Builder
	for i := 0; i < len(setting); i++ {
		if setting[i] != '%' || i+1 == len(setting) {
			layout.WriteByte(setting[i])
			continue
		}
		i++
		directive, known := directives[setting[i]]
		if !known {
			return DateFormat{}, fmt.Errorf("%%%c is not supported", setting[i])
		}
		layout.WriteString(directive)
		used.WriteByte(setting[i])
	}
	letters := used.String()
	if !strings.ContainsAny(letters, "YyF") || !strings.ContainsAny(letters, "dejF") {
		return DateFormat{}, errors.New("it has no year or no day")
	}
	day, month := strings.IndexAny(letters, "de"), strings.IndexByte(letters, 'm')
	return DateFormat{
		Ordered: month >= 0 && strings.IndexAny(letters, "Yy") > max(day, month), DayFirst: day < month,
		pattern: setting, layout: strings.ReplaceAll(layout.String(), "_2", "_02"), // "_2" is a layout of its own
		hasClock: strings.ContainsAny(letters, "HIT"), hasZone: strings.Contains(letters, "z"),
	}, nil
}

func (d *Dates) parsePattern(cell string) (int64, bool) {
	parsed, err := time.ParseInLocation(d.Format.layout, cell, time.UTC)
	if err != nil && d.Format.hasZone {
		parsed, err = time.ParseInLocation(strings.Replace(d.Format.layout, "Z07:00", "Z0700", 1), cell, time.UTC)
	}
	if err != nil {
		return 0, false
	}
	instant := parsed.UnixMicro()
	d.note(d.Format.pattern, d.Format.hasClock, instant%Day)
	switch {
	case d.Format.hasZone:
		return instant, true
	case d.Format.hasClock:
		return d.local(instant), true
	}
	return d.days.Midnight(int32(FloorDiv(instant, Day))), true
}
