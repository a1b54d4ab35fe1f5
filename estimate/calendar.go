package estimate

import (
	"cmp"
	"slices"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/table"
)

// days returns the day on which each attempt counts, or nil without dates.
func (c Columns) days() []arrow.Date32 {
	if c.Day != nil {
		return c.Day.Values()
	}
	if c.Start == nil {
		return nil
	}
	unit, zone := c.Start.DataType().(*arrow.TimestampType).Unit, cmp.Or(c.Zone, time.UTC)
	return table.Map(c.Start.Values(), func(start arrow.Timestamp) arrow.Date32 {
		year, month, day := start.ToTime(unit).In(zone).Date()
		return arrow.Date32FromTime(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
	})
}

// logWeek is a week with attempts. A resumed attempt comes among those of an earlier week, so a replay is through with a week
// when it has passed the last attempt that counts on it or before.
type logWeek struct {
	monday arrow.Date32
	end    int     // the attempt after that one
	tasks  []int32 // those attempted, ascending
}

func (r *Responses) findWeeks() []logWeek {
	calendar := history.NewCalendar(r.days())
	weeks, attempted := make([]logWeek, calendar.Weeks()), make([]rowset.Set, calendar.Weeks())
	for run := range history.DayRuns(r.days()) {
		number := calendar.WeekOf(run.Day)
		if attempted[number] == nil {
			attempted[number] = rowset.New(r.tasks)
		}
		tasks := attempted[number]
		for _, task := range r.attempts.Task[run.From:run.To] {
			tasks.Add(int(task))
		}
		weeks[number].end = run.To
	}
	end := 0
	for number := range weeks {
		week := &weeks[number]
		for task := range attempted[number].All() {
			week.tasks = append(week.tasks, int32(task))
		}
		end = max(end, week.end)
		week.monday, week.end = calendar.MondayOf(number), end
	}
	return slices.DeleteFunc(weeks, func(week logWeek) bool { return len(week.tasks) == 0 })
}

// dayLength counts the attempts up to the last that counts on the earliest of their days.
func dayLength(days []arrow.Date32) int {
	earliest, length := slices.Min(days), len(days)
	for days[length-1] != earliest {
		length--
	}
	return length
}
