package ingest

import (
	"regexp"
	"strings"
	"time"

	"example.com/pipeline/ingest/internal/value"
)

var (
	ordinal     = regexp.MustCompile(`(?i)(\d)(?:st|nd|rd|th)\b(?: of)?`)
	dottedStart = regexp.MustCompile(`^\d\d?\. ?\d`)
)

// ParseDay reads a single date that a person typed, in any form that an export's dates may have. With no column to settle
// the order, 3.4.2025 has its day first, as everywhere that writes dots, and 3/4/2025 is not understood.
func ParseDay(typed string) (day time.Time, understood bool) {
	typed = ordinal.ReplaceAllString(strings.Join(strings.Fields(typed), " "), "$1")
	typed = strings.TrimSuffix(typed, ".")
	if typed == "" {
		return day, false
	}
	for _, dayFirst := range []bool{true, false} {
		dates := value.NewDates(value.DateFormat{}, dayFirst, time.UTC, time.UTC)
		instant, ok := dates.Parse(typed)
		if ok && dates.Seen.Counters == 0 && (dates.Seen.Unsure == "" || dottedStart.MatchString(typed)) {
			return time.UnixMicro(instant).UTC().Truncate(24 * time.Hour), true
		}
	}
	return day, false
}
