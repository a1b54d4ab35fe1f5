package value

import (
	"cmp"
	"strings"
	"time"
)

// IsTimeOfDay reports whether a trimmed cell is a time such as 14:51 or 2:51:07 PM, and nothing else.
func IsTimeOfDay(cell string) bool {
	_, rest, ok := parseClock(" " + cell)
	return ok && rest == ""
}

// parseClock reads the time of day that follows a date, as microseconds since midnight.
func parseClock(text string) (clock int64, rest string, ok bool) {
	switch text[0] {
	case 'T', 't', '_':
		text = text[1:]
	case ' ', ',':
		text = skipSpaces(text[1:])
	default:
		return 0, "", false
	}
	hour, digits := leadingNumber(text)
	if digits == 0 || digits > 2 || digits == len(text) || (text[digits] != ':' && text[digits] != '.') {
		return 0, "", false
	}
	separator := text[digits]
	minute, second, fraction := twoDigits(text, digits+1), 0, int64(0)
	if minute < 0 {
		return 0, "", false
	}
	rest = text[digits+3:]
	if rest != "" && rest[0] == separator {
		if second = twoDigits(rest, 1); second < 0 {
			return 0, "", false
		}
		fraction, rest = parseFraction(rest[3:])
	}
	hour, rest, ok = on24Hours(hour, skipSpaces(rest))
	clock = (hour*3600+int64(minute*60+second))*Second + fraction
	return clock, rest, ok && minute < 60 && second <= 60 && clock <= Day
}

// parseFraction reads the decimals that text may begin with, in millionths.
func parseFraction(text string) (millionths int64, rest string) {
	if len(text) < 2 || (text[0] != '.' && text[0] != ',') || !isDigit(text[1]) {
		return 0, text
	}
	digits := digitRun(text[1:])
	millionths, places := leadingNumber(text[1 : 1+min(digits, 6)])
	for ; places < 6; places++ {
		millionths *= 10
	}
	return millionths, text[1+digits:]
}

// skipSpaces also skips the no-break spaces that some locales put before AM.
func skipSpaces(text string) string {
	if text == "" || isVisibleASCII(text[0]) {
		return text
	}
	return strings.TrimSpace(text)
}

// on24Hours applies the AM or PM that text may begin with.
func on24Hours(hour int64, text string) (_ int64, rest string, ok bool) {
	if text == "" || !isLetter(text[0]) {
		return hour, text, true
	}
	word, rest, _ := strings.Cut(text, " ")
	switch word {
	case "AM", "am", "a.m.", "A.M.":
		return hour % 12, rest, hour <= 12
	case "PM", "pm", "p.m.", "P.M.":
		return hour%12 + 12, rest, hour <= 12
	}
	return hour, text, true
}

// zoneHours holds the abbreviations that mean one thing the world over, which CST, IST and BST do not.
var zoneHours = map[string]int64{
	"UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9,
	"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}

// inZone turns a wall time into an instant, by the offset or zone that was written after it.
func (d *Dates) inZone(wall int64, suffix string) (int64, bool) {
	switch suffix {
	case "":
		return d.local(wall), true
	case "Z", "z", "+00:00":
		return wall, true
	}
	if offset, ok := parseOffset(suffix); ok {
		return wall - offset, true
	}
	if zone := d.namedZone(strings.Trim(suffix, "[]")); zone != nil {
		return d.in(zone, wall), true
	}
	return 0, false
}

// parseOffset reads +2, +02, +0200 or +02:00, also after UTC or GMT. A zone's name after it adds nothing.
func parseOffset(text string) (int64, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "UTC"), "GMT")
	if len(text) < 2 || (text[0] != '+' && text[0] != '-') {
		return 0, false
	}
	hours, digits := leadingNumber(text[1:])
	minutes, rest := int64(0), text[1+digits:]
	switch {
	case digits == 4:
		hours, minutes = hours/100, hours%100
	case digits == 0 || digits > 2:
		return 0, false
	case twoDigits(rest, 1) >= 0 && rest[0] == ':':
		minutes, rest = int64(twoDigits(rest, 1)), rest[3:]
	}
	offset := (hours*60 + minutes) * 60 * Second
	if text[0] == '-' {
		offset = -offset
	}
	return offset, hours <= 18 && minutes < 60 && (rest == "" || rest[0] == ' ' || rest[0] == '[')
}

// SetZone names the zone of the next times that state none. An empty or unknown name goes back to the usual zone.
func (d *Dates) SetZone(name string) (known bool) {
	zone := d.namedZone(name)
	d.zoneless = cmp.Or(zone, &d.usualZone)
	return zone != nil
}

// namedZone finds a zone such as CET, GMT-05:00 or Europe/Prague, or returns nil.
func (d *Dates) namedZone(name string) *Zone {
	const mostNames = 1000 // more than there are zones: a column of rubbish must not keep the disk busy
	zone, known := d.named[name]
	if known || len(d.named) >= mostNames {
		return zone
	}
	offset, isFixed := parseOffset(name)
	if hours, isAbbreviation := zoneHours[name]; isAbbreviation {
		offset, isFixed = hours*3600*Second, true
	}
	if !isFixed && !strings.Contains(name, "/") {
		return nil
	}
	name = strings.Clone(name)
	if isFixed {
		zone = new(NewZone(time.FixedZone(name, int(offset/Second))))
	} else if location, err := LoadZone(name); err == nil {
		zone = new(NewZone(location))
	}
	if d.named == nil {
		d.named = map[string]*Zone{}
	}
	d.named[name] = zone
	return zone
}
