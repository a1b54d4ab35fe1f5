package value

import (
	"strings"
	"time"
)

// datePart is a number or a month's name.
type datePart struct {
	number int
	digits int // 0 for a name
}

// knownDay is the last date that was read. Most rows are of the day of the one before.
type knownDay struct {
	// text has the byte after the date too, since 1/2/20 is not how 1/2/2025 begins.
	text []byte
	day  int32
	form string
	// What it adds to the counts of DateEvidence.
	dayFirst, monthFirst int
}

// recallDay is parseDay, but quick for the day of the last cell.
func (d *Dates) recallDay(cell string) (day int32, form, rest string, ok bool) {
	known, seen := &d.known, &d.Seen
	if n := len(known.text); n > 0 && n <= len(cell) && cell[:n] == string(known.text) {
		seen.DayFirst, seen.MonthFirst = seen.DayFirst+known.dayFirst, seen.MonthFirst+known.monthFirst
		return known.day, known.form, cell[n-1:], true
	}
	dayFirst, monthFirst := seen.DayFirst, seen.MonthFirst
	if day, form, rest, ok = d.parseDay(cell); ok && rest != "" {
		text := append(known.text[:0], cell[:len(cell)-len(rest)+1]...)
		*known = knownDay{text, day, form, seen.DayFirst - dayFirst, seen.MonthFirst - monthFirst}
	}
	return day, form, rest, ok
}

// parseDay reads the date that a cell begins with, as days since 1970.
func (d *Dates) parseDay(cell string) (day int32, form, rest string, ok bool) {
	if len(cell) >= 10 && cell[4] == '-' && cell[7] == '-' {
		century, year, month, dayOfMonth := twoDigits(cell, 0), twoDigits(cell, 2), twoDigits(cell, 5), twoDigits(cell, 8)
		if century|year|month|dayOfMonth >= 0 {
			day, ok = civilDay(century*100+year, month, dayOfMonth)
			return day, "ISO 8601", cell[10:], ok
		}
	}
	parts, separator, rest, ok := splitDate(withoutWeekday(cell))
	if !ok {
		return 0, "", "", false
	}
	day, form, ok = d.arrange(parts, separator, cell)
	return day, form, rest, ok
}

// twoDigits is negative unless there are two at text[at:].
func twoDigits(text string, at int) int {
	if at+2 > len(text) || !isDigit(text[at]) || !isDigit(text[at+1]) {
		return -1
	}
	return int(text[at]-'0')*10 + int(text[at+1]-'0')
}

func splitDate(text string) (parts [3]datePart, separator byte, rest string, ok bool) {
	for i := range parts {
		if i > 0 {
			width := 0
			for width < min(2, len(text)) && isDateSeparator(text[width]) {
				width++
			}
			if width == 0 {
				return parts, 0, "", false
			}
			separator, text = text[0], text[width:]
		}
		number, width := leadingNumber(text)
		parts[i] = datePart{int(number), width}
		if width == 0 {
			width = letterRun(text)
			parts[i].number = monthNumber(text[:width])
		}
		if width == 0 || parts[i].digits > 4 {
			return parts, 0, "", false
		}
		text = text[width:]
	}
	return parts, separator, text, true
}

func isDateSeparator(c byte) bool { return c == '.' || c == '/' || c == '-' || c == ' ' || c == ',' }

// arrange decides which part is the year, the month and the day.
func (d *Dates) arrange(parts [3]datePart, separator byte, cell string) (day int32, form string, ok bool) {
	a, b, c := parts[0], parts[1], parts[2]
	year := c.number
	if c.digits == 2 {
		year += 1900
		if year < 1969 {
			year += 100
		}
	}
	switch {
	case a.digits == 4 && c.digits > 0:
		day, ok = civilDay(a.number, b.number, c.number)
		return day, "year first", ok
	case c.digits != 2 && c.digits != 4, a.digits+b.digits == 0:
		return 0, "", false
	case b.digits == 0:
		day, ok = civilDay(year, b.number, a.number)
		return day, "day, month name, year", ok
	case a.digits == 0:
		day, ok = civilDay(year, a.number, b.number)
		return day, "month name, day, year", ok
	case separator == ' ', c.digits == 2 && separator == '-' && !d.Format.Ordered: // 18-02-01 may well begin with its year
		return 0, "", false
	}
	return d.inEitherOrder(year, a.number, b.number, cell)
}

func (d *Dates) inEitherOrder(year, first, second int, cell string) (day int32, form string, ok bool) {
	dayFirst, isDayFirst := civilDay(year, second, first)
	monthFirst, isMonthFirst := civilDay(year, first, second)
	switch {
	case isDayFirst && !isMonthFirst:
		d.Seen.DayFirst++
	case isMonthFirst && !isDayFirst:
		d.Seen.MonthFirst++
	case isDayFirst:
		d.Seen.AsDayFirst.add(dayFirst)
		d.Seen.AsMonthFirst.add(monthFirst)
		if first != second && d.Seen.Unsure == "" {
			d.Seen.Unsure = strings.Clone(cell)
		}
	}
	if d.DayFirst {
		return dayFirst, "day first", isDayFirst
	}
	return monthFirst, "month first", isMonthFirst
}

var daysBeforeMonth = [...]int{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// civilDay counts the days from 1970 to a Gregorian date, if there is such a date.
func civilDay(year, month, day int) (int32, bool) {
	if year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	before, through := daysBeforeMonth[month-1], daysBeforeMonth[month]
	if month >= 2 && year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		through++
		if month > 2 {
			before++
		}
	}
	past := year - 1
	return int32(past*365 + past/4 - past/100 + past/400 + before + day - 1 + firstInstant/Day), before+day <= through
}

func letterRun(text string) int {
	n := 0
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	return n
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

// monthNumber is 0 for a word that is no English month.
func monthNumber(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

func withoutWeekday(cell string) string {
	if width := letterRun(cell); width > 0 {
		for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
			if abbreviates(cell[:width], weekday.String()) {
				return strings.TrimLeft(cell[width:], ", ")
			}
		}
	}
	return cell
}
