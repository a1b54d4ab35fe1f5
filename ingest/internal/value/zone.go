package value

import (
	"errors"
	"math"
	"time"
	_ "time/tzdata" // a machine without a zone database must give the same days
)

// Lengths of time in microseconds, the unit of all instants here.
const (
	Second = 1_000_000
	Day    = 86400 * Second
)

// FloorDiv divides, rounding down also before 1970.
func FloorDiv(instant, unit int64) int64 {
	if instant < 0 {
		return (instant - unit + 1) / unit
	}
	return instant / unit
}

// LoadZone finds a zone by its IANA name. The machine's own zone is not on offer.
func LoadZone(name string) (*time.Location, error) {
	if name == "Local" {
		return nil, errors.New("the machine's zone would make the report depend on the machine")
	}
	return time.LoadLocation(name)
}

// Zone converts between instants and a zone's wall clock. It remembers the stretch between two clock changes that it
// was last asked about, so it is quick, and not for concurrent use.
type Zone struct {
	location         *time.Location
	from, to, offset int64
}

// NewZone makes a converter for a location.
func NewZone(location *time.Location) Zone { return Zone{location: location} }

// Day is the local date of an instant, in days since 1970.
func (z *Zone) Day(instant int64) int32 {
	if instant < z.from || instant >= z.to {
		z.moveTo(time.UnixMicro(instant).In(z.location))
	}
	return int32(FloorDiv(instant+z.offset, Day))
}

// Instant is when the zone's clocks showed wall, which is counted as if it were UTC.
func (z *Zone) Instant(wall int64) int64 {
	// Near a clock change a wall time may occur twice or never, and only package time settles that the same way each time.
	if instant := wall - z.offset; instant-Day >= z.from && instant+Day < z.to {
		return instant
	}
	w := time.UnixMicro(wall).UTC()
	local := time.Date(w.Year(), w.Month(), w.Day(), w.Hour(), w.Minute(), w.Second(), w.Nanosecond(), z.location)
	z.moveTo(local)
	return local.UnixMicro()
}

// otherReading is how far from the instant that Instant last gave the clocks showed the same time again, or 0.
func (z *Zone) otherReading(instant int64) int64 {
	if instant-Day >= z.from && instant+Day < z.to {
		return 0
	}
	offsetAt := func(instant int64) int64 {
		_, seconds := time.UnixMicro(instant).In(z.location).Zone()
		return int64(seconds) * Second
	}
	for _, nearby := range []int64{instant - Day, instant + Day} {
		if shift := z.offset - offsetAt(nearby); shift != 0 && offsetAt(instant+shift) == z.offset-shift {
			return shift
		}
	}
	return 0
}

// Midnight is the first instant of a local day.
func (z *Zone) Midnight(day int32) int64 {
	instant := z.Instant(int64(day) * Day)
	if z.Day(instant) < day { // the clocks skipped midnight
		return z.to
	}
	return instant
}

func (z *Zone) moveTo(local time.Time) {
	_, seconds := local.Zone()
	z.from, z.to, z.offset = math.MinInt64, math.MaxInt64, int64(seconds)*Second
	from, to := local.ZoneBounds()
	if !from.IsZero() {
		z.from = from.UnixMicro()
	}
	if !to.IsZero() {
		z.to = to.UnixMicro()
	}
}
