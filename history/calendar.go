package history

import (
	"github.com/apache/arrow-go/v18/arrow"
)

// WeekDays is the length of a week.
const WeekDays = 7

// Calendar numbers, from 0, the days and weeks that some attempts span. A week begins on Monday, and an attempt counts in
// the week of its Day. The zero value is the calendar of a log without dates, which has no days and no weeks.
type Calendar struct {
	FirstDay, LastDay arrow.Date32
	Dated             bool
	firstMonday       arrow.Date32
}

// NewCalendar spans some days, in any order.
func NewCalendar(days []arrow.Date32) Calendar {
	if len(days) == 0 {
		return Calendar{}
	}
	first, last := days[0], days[0]
	for _, day := range days {
		if day < first || day > last { // seldom, so this is quicker than slices.Min and slices.Max
			first, last = min(first, day), max(last, day)
		}
	}
	return Calendar{FirstDay: first, LastDay: last, Dated: true, firstMonday: Monday(first)}
}

// Days counts the days from the first to the last.
func (c Calendar) Days() int {
	if !c.Dated {
		return 0
	}
	return int(c.LastDay-c.FirstDay) + 1
}

// Weeks counts the weeks that hold any of those days.
func (c Calendar) Weeks() int {
	if !c.Dated {
		return 0
	}
	return c.WeekOf(c.LastDay) + 1
}

// WeekOf is the number of a day's week.
func (c Calendar) WeekOf(day arrow.Date32) int { return int(day-c.firstMonday) / WeekDays }

// MondayOf is the day on which the week of that number begins.
func (c Calendar) MondayOf(week int) arrow.Date32 { return c.firstMonday + arrow.Date32(week*WeekDays) }

// Monday returns the Monday of a day's week.
func Monday(day arrow.Date32) arrow.Date32 {
	const firstMondayOf1970 = 4
	return day - ((day-firstMondayOf1970)%WeekDays+WeekDays)%WeekDays
}
