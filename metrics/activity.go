package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// dailyTable is the activity of every day, quiet ones included.
func (c *counts) dailyTable() *table.Table {
	days := c.activity.days
	dates := each(len(days), func(day int) arrow.Date32 { return c.FirstDay + arrow.Date32(day) })
	daily := schema.DailyTable.New(schema.Date.With(dates)).Add(c.periodColumns(days)...).Add(c.trailingColumns()...)
	return c.explain(daily, noDates)
}

// trailingColumns smooth the days over the week that ends on each. The first six have less than a week behind them.
func (c *counts) trailingColumns() []table.Column {
	days := c.activity.days
	weeks := each(len(days), func(day int) (week period) {
		for _, earlier := range days[max(day+1-weekDays, 0) : day+1] {
			week.include(earlier)
			week.active += earlier.active
		}
		return week
	})
	average := func(sum func(period) float64) []float64 {
		return each(len(days), func(day int) float64 { return sum(weeks[day]) / float64(min(day+1, weekDays)) })
	}
	return []table.Column{
		schema.ActiveStudents7d.With(average(func(p period) float64 { return float64(p.active) })),
		schema.Solved7d.With(average(func(p period) float64 { return float64(p.Solved) })),
		schema.SolvingHours7d.With(average(func(p period) float64 { return c.hours(p.seconds) })),
		schema.SuccessRatio7d.With(table.Map(weeks, period.Ratio)),
	}
}

// weeklyTable is the activity of every calendar week.
func (c *counts) weeklyTable() *table.Table {
	weeks := c.activity.weeks
	mondays := each(len(weeks), c.MondayOf)
	covered := table.Map(mondays, func(monday arrow.Date32) int {
		return int(min(monday+weekDays-1, c.LastDay)-max(monday, c.FirstDay)) + 1
	})
	weekly := schema.WeeklyTable.New(
		schema.Date.Titled("Week").Means("The Monday on which the week begins.").With(mondays),
		table.Integer("days", "Days", "How many of the week's days the exports cover.", covered),
	).Add(c.periodColumns(weeks)...)
	return c.explain(weekly.Add(schema.ExpectedSuccessRatio.With(table.Map(c.weeklyMixes(), taskMix.expected))), noDates)
}

func (c *counts) periodColumns(periods []period) []table.Column {
	return []table.Column{
		schema.ActiveStudents.With(table.Map(periods, func(p period) int { return int(p.active) })),
		attemptsColumn(periods), solvedColumn(periods), successColumn(periods),
		schema.SolvingHours.With(table.Map(periods, func(p period) float64 { return c.hours(p.seconds) })),
		table.Hours("solving_hours_raw", "Solving hours, uncapped", "Time on solved attempts, as exported.",
			table.Map(periods, func(p period) float64 { return c.hours(p.rawSeconds) })),
		schema.NewStudents.With(table.Map(periods, func(p period) int { return int(p.newcomers) })),
	}
}

// taskWeeksTable counts each task's attempts in the weeks when it had any.
func (c *counts) taskWeeksTable() *table.Table {
	byWeek := c.activity.taskWeeks
	order := grouping.New(len(c.tasks), len(byWeek), func(i int) (int, uint32) { return int(byWeek[i].task), uint32(i) })
	rows := table.Map(order.Span(0, order.Len()), func(i uint32) taskWeek { return byWeek[i] })
	tasks := table.Map(rows, func(row taskWeek) int { return int(row.task) })
	return c.explain(schema.TaskWeeksTable.New(
		c.taskColumn(tasks), c.nameColumn(tasks), c.taskLevelColumn(tasks),
		schema.Week.With(table.Map(rows, func(row taskWeek) arrow.Date32 { return c.MondayOf(int(row.week)) })),
		attemptsColumn(rows), solvedColumn(rows), successColumn(rows),
	), noDates)
}
