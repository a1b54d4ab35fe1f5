package estimate

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// calendar cuts an ordered log into local days and weeks, by bisection rather than a date for each attempt.
type calendar struct {
	starts []arrow.Timestamp // nil without dates
	unit   arrow.TimeUnit
	zone   *time.Location
}

func newCalendar(start *array.Timestamp, zone *time.Location) calendar {
	if start == nil {
		return calendar{}
	}
	return calendar{starts: start.Values(), unit: start.DataType().(*arrow.TimestampType).Unit, zone: cmp.Or(zone, time.UTC)}
}

func (c calendar) day(attempt int) arrow.Date32 {
	year, month, day := c.starts[attempt].ToTime(c.unit).In(c.zone).Date()
	return arrow.Date32FromTime(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
}

// after returns the first attempt past `from` that starts later than a day, or the length of the log.
func (c calendar) after(from int, day arrow.Date32) int {
	from++
	return from + sort.Search(len(c.starts)-from, func(i int) bool { return c.day(from+i) > day })
}

// logWeek is the run of attempts that start in one week.
type logWeek struct {
	monday   arrow.Date32
	from, to int
	tasks    []int32 // those attempted, ascending
	debuts   []int32 // those attempted for the first time
}

func (r *Responses) findWeeks() []logWeek {
	var weeks []logWeek
	lastSeen := make([]int32, r.tasks) // the week's number, from 1
	for from := 0; from < len(r.calendar.starts); from = weeks[len(weeks)-1].to {
		day := r.calendar.day(from)
		monday := day - arrow.Date32(day.ToTime().Weekday()+6)%7
		week, number := logWeek{monday: monday, from: from, to: r.calendar.after(from, monday+6)}, int32(len(weeks)+1)
		for _, task := range r.attempts.Task[week.from:week.to] {
			if lastSeen[task] == number {
				continue
			}
			if lastSeen[task] == 0 {
				week.debuts = append(week.debuts, task)
			}
			lastSeen[task] = number
			week.tasks = append(week.tasks, task)
		}
		slices.Sort(week.tasks)
		weeks = append(weeks, week)
	}
	return weeks
}
