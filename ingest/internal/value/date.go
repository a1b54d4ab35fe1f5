package value

import "time"

// Dates reads the cells of a date column as microseconds since 1970, UTC.
type Dates struct {
	Format DateFormat
	// DayFirst is how to read 01/02/2018.
	DayFirst bool
	// Counter is whether the column is known to count, so that 20110315 is a number.
	Counter bool
	Seen    DateEvidence
	// OtherReading is how far from the last instant read the clocks showed the same time again; 0 outside a repeated hour.
	OtherReading int64

	zoneless        *Zone
	usualZone, days Zone
	named           map[string]*Zone
	known           knownDay
}

// DateEvidence is what a column's cells showed.
type DateEvidence struct {
	// Form describes the first date.
	Form string
	// DayFirst and MonthFirst count the dates that can be read only that way. Unsure is the first that can be read both ways.
	DayFirst, MonthFirst int
	Unsure               string
	// AsDayFirst and AsMonthFirst span the dates that can be read both ways, in each reading.
	AsDayFirst, AsMonthFirst DaySpan
	// Dates counts the cells read. Counters are those among them that are numbers too small for Unix times, and Serials
	// those among the counters that could be Excel's day numbers. Compact counts the bare numbers like 20110315.
	Dates, Counters, Serials, Compact int
	// Clock is whether any cell had a time of day, and PastMidnight whether any such was not 00:00.
	Clock, PastMidnight bool
	// PastMinute counts the times whose seconds were not 00.
	PastMinute int
}

// DaySpan runs from one day to another. The zero value is empty.
type DaySpan struct{ first, days int32 }

// Days is how many days the span has, both ends included.
func (s DaySpan) Days() int { return int(s.days) }

func (s *DaySpan) add(day int32) {
	if s.days == 0 {
		s.first = day
	}
	end := max(s.first+s.days, day+1)
	s.first = min(s.first, day)
	s.days = end - s.first
}

// NewDates makes a reader. Times with no offset are in the zone zoneless. A bare date is the start of that day in the
// zone days, so that it stays the same date in the report.
func NewDates(format DateFormat, dayFirst bool, zoneless, days *time.Location) *Dates {
	d := &Dates{Format: format, DayFirst: dayFirst, usualZone: NewZone(zoneless), days: NewZone(days)}
	d.zoneless = &d.usualZone
	return d
}

// Parse reads a trimmed cell. It keeps no reference to it.
func (d *Dates) Parse(cell string) (int64, bool) {
	instant, ok := d.parse(cell)
	if !ok && narrow(cell) != cell {
		return d.parse(narrow(cell))
	}
	return instant, ok
}

func (d *Dates) parse(cell string) (int64, bool) {
	d.OtherReading = 0
	if d.Format.layout != "" {
		if instant, ok := d.parsePattern(cell); ok {
			return instant, true
		}
	}
	if day, form, rest, ok := d.recallDay(cell); ok {
		return d.atTimeOfDay(day, form, rest)
	}
	return d.parseNumber(cell)
}

// Timestamp takes a Parquet timestamp, which is zoned if it counts from UTC.
func (d *Dates) Timestamp(micros int64, zoned bool) (int64, bool) {
	d.OtherReading = 0
	if micros < firstInstant || micros > lastInstant {
		return 0, false
	}
	d.note("timestamp", true, micros%Day)
	if zoned {
		return micros, true
	}
	return d.local(micros), true
}

// local is the instant of a wall time that states no zone.
func (d *Dates) local(wall int64) int64 { return d.in(d.zoneless, wall) }

func (d *Dates) in(zone *Zone, wall int64) int64 {
	instant := zone.Instant(wall)
	d.OtherReading = zone.otherReading(instant)
	return instant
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
