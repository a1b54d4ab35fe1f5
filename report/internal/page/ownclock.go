package page

import (
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// zone is the report's time zone, or UTC if that is not known by its name.
func (s *source) zone() *time.Location {
	if zone, err := time.LoadLocation(schema.TimeZone.At(s.summary)); err == nil {
		return zone
	}
	return time.UTC
}

// holdsInstants is false for a clock's readings, which belong to no zone.
func holdsInstants(column table.Column) bool {
	stamps, ok := column.Values.(*array.Timestamp)
	return ok && stamps.DataType().(*arrow.TimestampType).TimeZone != ""
}

// onClock is a date or a time as it reads in the zone, as if that were UTC.
func onClock(column table.Column, row int, zone *time.Location) time.Time {
	at := column.Time(row)
	if !holdsInstants(column) {
		return at
	}
	_, offset := at.In(zone).Zone()
	return at.Add(time.Duration(offset) * time.Second)
}
