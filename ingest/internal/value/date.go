package value

import "time"

// Dates reads the cells of a date column as microseconds since 1970, UTC.
type Dates struct {
	Format DateFormat
	// DayFirst is how to read 01/02/2018.
	DayFirst bool
	Seen     DateEvidence

	zoneless, days Zone
	named          map[string]*Zone
}

// DateEvidence is what a column's cells showed.
type DateEvidence struct {
	// Form describes the first date.
	Form string
	// DayFirst and MonthFirst count the dates that can be read only that way. Unsure is the first that can be read both ways.
	DayFirst, MonthFirst int
	Unsure               string
	// Dates counts the cells read. Counters are those among them that are numbers too small for Unix times, and Serials
	// those among the counters that could be Excel's day numbers.
	Dates, Counters, Serials int
	// Clock is whether any cell had a time of day, and PastMidnight whether any such was not 00:00.
	Clock, PastMidnight bool
	// PastMinute counts the times whose seconds were not 00.
	PastMinute int
}

// NewDates makes a reader. Times with no offset are in the zone zoneless. A bare date is the start of that day in the
// zone days, so that it stays the same date in the report.
func NewDates(format DateFormat, dayFirst bool, zoneless, days *time.Location) *Dates {
	return &Dates{Format: format, DayFirst: dayFirst, zoneless: NewZone(zoneless), days: NewZone(days)}
}

// Parse reads a trimmed cell. It keeps no reference to it.
func (d *Dates) Parse(cell string) (int64, bool) {
	if d.Format.layout != "" {
		if instant, ok := d.parsePattern(cell); ok {
			return instant, true
		}
	}
	if day, form, rest, ok := d.parseDay(cell); ok {
		return d.atTimeOfDay(day, form, rest)
	}
	return d.parseNumber(cell)
}

// Timestamp takes a Parquet timestamp, which is zoned if it counts from UTC.
func (d *Dates) Timestamp(micros int64, zoned bool) (int64, bool) {
	if micros < firstInstant || micros > lastInstant {
		return 0, false
	}
	d.note("timestamp", true, micros%Day)
	if zoned {
		return micros, true
	}
	return d.zoneless.Instant(micros), true
}

// The years 1 to 9999.
const (
	firstInstant = -719162 * Day
	lastInstant  = 2932897*Day - 1
)

// atTimeOfDay finishes a date with the time and zone in rest, if any.
func (d *Dates) atTimeOfDay(day int32, form, rest string) (int64, bool) {
	if rest == "" {
		d.note(form, false, 0)
		return d.days.Midnight(day), true
	}
	clock, rest, ok := parseClock(rest)
	if !ok {
		return 0, false
	}
	instant, ok := d.inZone(int64(day)*Day+clock, rest)
	if ok {
		d.note(form, true, clock)
	}
	return instant, ok
}

func (d *Dates) note(form string, hasClock bool, clock int64) {
	seen := &d.Seen
	if seen.Dates == 0 {
		seen.Form = form
	}
	seen.Dates++
	seen.Clock = seen.Clock || hasClock
	seen.PastMidnight = seen.PastMidnight || clock != 0
	if clock%(60*Second) != 0 {
		seen.PastMinute++
	}
}
