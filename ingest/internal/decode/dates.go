package decode

import (
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
)

// instantReader gives a row's instant, or else noStart or unreadStart.
type instantReader func(row int) (int64, fate)

func (d *decoder) instants(role layout.Role, dates *value.Dates) instantReader {
	if !d.has(role) {
		return func(int) (int64, fate) { return 0, noStart }
	}
	if column, ok := d.column(role).(*array.Timestamp); ok {
		zoned := tabular.IsZoned(column)
		return func(row int) (int64, fate) {
			if column.IsNull(row) {
				return 0, noStart
			}
			if instant, ok := dates.Timestamp(int64(column.Value(row)), zoned); ok {
				return instant, kept
			}
			return 0, unreadStart
		}
	}
	text := d.texts(role)
	return func(row int) (int64, fate) {
		cell := value.Trim(text(row))
		if instant, ok := dates.Parse(cell); ok {
			return instant, kept
		}
		if value.IsMissing(cell) {
			return 0, noStart
		}
		return 0, unreadStart
	}
}

func (d *decoder) readDates() {
	if !d.has(layout.Start) && !d.has(layout.End) {
		return
	}
	start, spareStart := d.instants(layout.Start, d.startDates), d.instants(layout.SpareStart, d.startDates)
	end, hasEnds := d.instants(layout.End, d.endDates), d.has(layout.End)
	zone, hasZones := d.texts(layout.Zone), d.has(layout.Zone)
	for row := range d.cores {
		if hasZones {
			d.setZone(row, value.Trim(zone(row)))
		}
		began, fate := start(row)
		switch fate {
		case noStart:
			began, fate = spareStart(row)
		case unreadStart:
			d.UnreadStarts++
		}
		if d.Counter {
			d.cores[row].Start = began
			continue
		}
		if hasEnds {
			began, fate = d.readEnd(row, began, fate, end)
		}
		switch {
		case fate != kept:
			d.befall(row, fate)
		case began < d.From:
			d.befall(row, earlyStart)
		case began >= d.To:
			d.befall(row, lateStart)
		case began >= d.HeldFrom || (hasEnds && d.ends[row] >= d.HeldFrom):
			d.befall(row, heldBack)
		}
		d.cores[row].Start = began
	}
}

// setZone applies the zone that a row names. One that it names but is not known needs the settings to say which is meant.
func (d *decoder) setZone(row int, name string) {
	if !d.startDates.SetZone(name) && !d.ZoneIsGiven && !value.IsMissing(name) && !strings.EqualFold(name, "unknown") {
		d.befall(row, unknownZone)
	}
}

// rejectCutStart catches a half-written file that stops inside a start. What is left may well be a date, but of an attempt
// that no later export will supersede.
func (d *decoder) rejectCutStart() {
	const enoughToTell = 10
	last := len(d.cores) - 1
	endsWithStart := slices.Equal(d.roles.Columns[layout.Start], []int{len(d.table.Header) - 1})
	if !d.staged.OpenEnded || !endsWithStart || d.Rows+len(d.cores) != d.staged.Rows || last < enoughToTell {
		return
	}
	text := d.texts(layout.Start)
	colons := strings.Count(text(last), ":")
	for row := range last {
		if strings.Count(text(row), ":") <= colons {
			return
		}
	}
	d.befall(last, cutStart)
}

// readEnd returns what orders the row: its start, or else its end. An end that is unreadable, stray or before the start
// costs only that value.
func (d *decoder) readEnd(row int, start int64, ofStart fate, read instantReader) (int64, fate) {
	end, ofEnd := read(row)
	if ofStart == noStart {
		if ofEnd == kept {
			d.ends[row] = end
		}
		return end, ofEnd
	}
	if ofStart == kept && ofEnd == kept && d.startDates.OtherReading|d.endDates.OtherReading != 0 {
		start, end = nearestReadings([2]int64{start, start + d.startDates.OtherReading}, [2]int64{end, end + d.endDates.OtherReading})
	}
	if ofEnd != kept || end < start || end >= d.EndsTo {
		d.cores[row].LostEnd, d.ends[row] = ofEnd != noStart, merge.Absent
		return start, ofStart
	}
	d.ends[row] = end
	if d.DeriveTime && !d.has(layout.Time) {
		d.cores[row].Time = float32(float64(end-start) / value.Second)
		d.HasTimes = d.startDates.Seen.PastMidnight && d.endDates.Seen.PastMidnight
	}
	return start, ofStart
}

// nearestReadings picks, in the hour that the clocks show twice, the start and end that are closest and in order.
func nearestReadings(starts, ends [2]int64) (start, end int64) {
	start, end = starts[0], ends[0]
	for _, from := range starts {
		for _, to := range ends {
			if to >= from && (end < start || to-from < end-start) {
				start, end = from, to
			}
		}
	}
	return start, end
}
