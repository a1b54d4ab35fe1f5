package value

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	stopwatch = regexp.MustCompile(`^(?:(\d+) days?,? )?(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$`)
	// spelledPart is a number and its unit, with what may part it from the next.
	spelledPart = regexp.MustCompile(`^(\d*[.,]?\d+)\s*([a-zµ]+)(?:\.|,|\s|and\b)*`)
)

// spelledUnits goes by the singular, in seconds.
var spelledUnits = map[string]float64{
	"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "msec": 1e-3, "millisecond": 1e-3, "s": 1, "sec": 1, "second": 1,
	"m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600,
	"d": 86400, "dt": 86400, "day": 86400, "w": 7 * 86400, "week": 7 * 86400, // dt as in P1DT2H
}

// Seconds reads a duration: a number of units (each of so many seconds), h:mm:ss, m:ss, or the likes of 90s, PT1M30S and
// 1 hour 5 mins.
func (n *Numbers) Seconds(cell string, unit float64) (float64, bool) {
	if number, ok := n.Parse(cell); ok {
		return number * unit, true
	}
	if len(cell) < 2 {
		return 0, false
	}
	cell = narrow(cell)
	parts := stopwatch.FindStringSubmatch(cell)
	if parts == nil {
		return spelledSeconds(strings.ToLower(cell))
	}
	return decimal(parts[1])*86400 + decimal(parts[2])*3600 + decimal(parts[3])*60 + decimal(parts[4]), true
}

func spelledSeconds(text string) (seconds float64, ok bool) {
	for text = strings.TrimPrefix(strings.TrimPrefix(text, "pt"), "p"); text != "" || !ok; {
		part := spelledPart.FindStringSubmatch(text)
		if part == nil {
			return 0, false
		}
		unit := cmp.Or(spelledUnits[part[2]], spelledUnits[strings.TrimSuffix(part[2], "s")])
		if unit == 0 {
			return 0, false
		}
		seconds, text, ok = seconds+decimal(part[1])*unit, text[len(part[0]):], true
	}
	return seconds, true
}

// decimal reads digits with either decimal mark. An absent part is 0.
func decimal(text string) float64 {
	number, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number
}
