package value

import (
	"math"
	"strconv"
	"strings"
)

// The days that Excel counts from, in its two date systems.
const (
	Excel1900 = -25569
	Excel1904 = -24107
)

// unix1990 is the least number that is taken for a Unix time rather than a counter.
const unix1990 = 631152000

// parseNumber reads a Unix time, an Excel day number, or digits such as 20180131 and 20180131T100000Z.
func (d *Dates) parseNumber(cell string) (int64, bool) {
	if digits, ok := withoutExponent(cell); ok {
		cell = digits
	}
	whole, digits := leadingNumber(cell)
	if digits == 0 || digits > maxDigits+1 || whole < 0 {
		return 0, false
	}
	if instant, ok := d.parseCompact(cell, digits); ok {
		return instant, true
	}
	if d.Format.ExcelEpoch != 0 && whole < 3e6 {
		return d.parseSerial(cell)
	}
	fraction, rest := parseFraction(cell[digits:])
	if rest != "" {
		// 1.43435E+12 is what Excel leaves of a time: its last digits are gone.
		number, err := strconv.ParseFloat(cell, 64)
		if err != nil || len(cell) < len("1.43434927e+09") || number < unix1990 {
			return 0, false
		}
		return d.parseNumber(strconv.FormatFloat(number, 'f', 6, 64))
	}
	return d.unix(whole, fraction)
}

// unix tells the unit by the size: the years from 1973 to 5138 take three digits more in each.
func (d *Dates) unix(whole, millionths int64) (int64, bool) {
	instant, form := whole/1000, "Unix nanoseconds"
	switch {
	case whole < 1e11:
		instant, form = whole*Second+millionths, "Unix seconds"
	case whole < 1e14:
		instant, form = whole*1000+millionths/1000, "Unix milliseconds"
	case whole < 1e17:
		instant, form = whole, "Unix microseconds"
	}
	if whole < unix1990 {
		d.Seen.Counters++
		if whole > 32874 && whole < 73051 { // 1990 to 2100
			d.Seen.Serials++
		}
	}
	d.note(form, true, instant%Day)
	return instant, true
}

func (d *Dates) parseCompact(cell string, digits int) (int64, bool) {
	if d.Counter || (digits != 8 && digits != 12 && digits != 14) || (cell[:2] != "19" && cell[:2] != "20") {
		return 0, false
	}
	day, ok := civilDay(twoDigits(cell, 0)*100+twoDigits(cell, 2), twoDigits(cell, 4), twoDigits(cell, 6))
	if !ok {
		return 0, false
	}
	rest := strings.TrimLeft(strings.TrimSuffix(cell[8:], ".0"), "T _")
	switch digitRun(rest) {
	case 4:
		rest = rest[:2] + ":" + rest[2:]
	case 6:
		rest = rest[:2] + ":" + rest[2:4] + ":" + rest[4:]
	}
	if rest != "" {
		rest = "T" + rest
	}
	if rest == "" {
		d.Seen.Compact++
	}
	return d.atTimeOfDay(day, "YYYYMMDD", rest)
}

func (d *Dates) parseSerial(cell string) (int64, bool) {
	const form = "Excel date"
	serial, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || serial > 2.9e6 {
		return 0, false
	}
	// Excel keeps milliseconds, in a float that may fall just short of them.
	wall := int64(math.Round(serial*86400e3))*1000 + int64(d.Format.ExcelEpoch)*Day
	d.note(form, true, wall%Day)
	return d.local(wall), true
}
