package table

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// FormatDuration writes seconds for reading, in the largest unit that they round up to: "4.2 s", "5 min", "1.5 h", "2 d".
// Sentences, cells and axes all go by it, so that one figure reads the same everywhere.
func FormatDuration(seconds float64) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case seconds < minute-0.5:
		return FormatAmount(seconds) + " s"
	case seconds < hour-minute/2:
		return FormatAmount(seconds/minute) + " min"
	case seconds < day-hour/2:
		return FormatAmount(seconds/hour) + " h"
	}
	return FormatAmount(seconds/day) + " d"
}

// Undefined stands in text where a figure has no value.
const Undefined = "–"

// FormatAmount writes a quantity that is not negative, with a decimal only under ten.
func FormatAmount(amount float64) string {
	switch {
	case math.IsNaN(amount):
		return Undefined
	case amount > 0 && amount < 0.05:
		return "<0.1"
	case amount < 9.95:
		return strings.TrimSuffix(strconv.FormatFloat(math.Round(amount*10)/10, 'f', 1, 64), ".0")
	}
	return humanize.Comma(int64(math.Round(amount)))
}
