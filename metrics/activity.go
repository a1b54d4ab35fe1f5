package metrics

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
)

// Daily is the activity of every day, quiet ones included.
func (c *Counts) Daily() *table.Table {
	days := c.calendar.days
	dates := each(len(days), func(day int) arrow.Date32 { return c.firstDay + arrow.Date32(day) })
	columns := slices.Concat(
		[]table.Column{table.Date("date", "Date", "The day on which the attempts ended, or began where no end is exported.", dates)},
		c.periodColumns(days), c.trailingColumns(),
	)
	return c.explain(table.New("daily", "Daily activity", "Every day from the first to the last with data.", columns...), noDates)
}

// trailingColumns smooth the days over the week that ends on each. The first six have less than a week behind them.
func (c *Counts) trailingColumns() []table.Column {
	days := c.calendar.days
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
		table.Number("active_students_7d", "Active students, 7-day average",
			"The mean of the daily active students over the seven days that end on this one.",
			average(func(p period) float64 { return float64(p.active) })),
		table.Number("solved_7d", "Solved, 7-day average", "The mean of the daily solved attempts over those seven days.",
			average(func(p period) float64 { return float64(p.solved) })),
		table.Number("solving_hours_7d", "Solving hours, 7-day average", "The mean of the daily solving hours over those seven days.",
			average(func(p period) float64 { return c.hours(p.seconds) })).In(unitHours),
		table.Ratio("success_ratio_7d", "Success, 7 days", "Solved attempts as a share of all attempts in those seven days.",
			table.Map(weeks, period.ratio)),
	}
}

const unitHours = "h"

// Weekly is the activity of every calendar week.
func (c *Counts) Weekly() *table.Table {
	weeks := c.calendar.weeks
	mondays := each(len(weeks), c.monday)
	covered := table.Map(mondays, func(monday arrow.Date32) int {
		return int(min(monday+weekDays-1, c.asOf)-max(monday, c.firstDay)) + 1
	})
	columns := slices.Concat(
		[]table.Column{
			table.Date("date", "Week", "The Monday on which the week begins.", mondays),
			table.Integer("days", "Days", "How many of the week's days the exports cover.", covered),
		},
		c.periodColumns(weeks),
		[]table.Column{table.Ratio("expected_success_ratio", "Expected success",
			"What the week's tasks predict: the success if each had kept the success ratio that it had before the week.",
			table.Map(c.weeklyMixes(), taskMix.expected))},
	)
	return c.explain(table.New("weekly", "Weekly activity", "Calendar weeks, from Monday.", columns...), noDates)
}

func (c *Counts) periodColumns(periods []period) []table.Column {
	return []table.Column{
		table.Integer("active_students", "Active students", "Students who attempted a task, each counted once.",
			table.Map(periods, func(p period) int32 { return p.active })),
		attemptsColumn(periods), solvedColumn(periods), successColumn(periods),
		table.Number("solving_hours", "Solving hours", "Time on solved attempts, each capped so that an idle tab adds little.",
			table.Map(periods, func(p period) float64 { return c.hours(p.seconds) })).In(unitHours),
		table.Number("solving_hours_raw", "Solving hours, uncapped", "Time on solved attempts, as exported.",
			table.Map(periods, func(p period) float64 { return c.hours(p.rawSeconds) })).In(unitHours),
		table.Integer("new_students", "New students", "Students who had not been active before.",
			table.Map(periods, func(p period) int32 { return p.newcomers })),
	}
}

// TaskWeeks counts each task's attempts in the weeks when it had any.
func (c *Counts) TaskWeeks() *table.Table {
	byWeek := c.calendar.taskWeeks
	order := grouping.New(len(c.tasks), len(byWeek), func(i int) (int, uint32) { return int(byWeek[i].task), uint32(i) })
	rows := table.Map(order.Span(0, order.Len()), func(i uint32) taskWeek { return byWeek[i] })
	tasks := table.Map(rows, func(row taskWeek) int { return int(row.task) })
	return c.explain(table.New("task_weeks", "Tasks by week", "Each task in each week when it was attempted, to pivot on.",
		c.taskColumn(tasks), c.nameColumn(tasks), c.taskLevelColumn(tasks),
		weekColumn(table.Map(rows, func(row taskWeek) arrow.Date32 { return c.monday(int(row.week)) })),
		attemptsColumn(rows), solvedColumn(rows), successColumn(rows),
	), noDates)
}
