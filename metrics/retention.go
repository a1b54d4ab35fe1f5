package metrics

import (
	"sort"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	returnWeeks = 12
	maxCohorts  = 6
)

// cohort counts, for each number of weeks since their first day, the students observed that long and those who returned.
type cohort [returnWeeks + 1]outcomes

func (c *cohort) add(stay stay, asOf arrow.Date32) {
	wholeWeeks := int(asOf-stay.first+1) / weekDays
	for week := 1; week < min(wholeWeeks, len(c)); week++ {
		c[week].attempts++
		if int(stay.last-stay.first) >= week*weekDays {
			c[week].solved++
		}
	}
}

type returnRow struct {
	outcomes
	cohort string
	weeks  int
}

func (c *cohort) rows(name string) (rows []returnRow) {
	for week, count := range c {
		if count.attempts > 0 {
			rows = append(rows, returnRow{outcomes: count, cohort: name, weeks: week})
		}
	}
	return rows
}

// Returning says how many students are still active so many weeks after they began.
func (c *Counts) Returning() *table.Table {
	var rows []returnRow
	reason := noDates
	if c.dated {
		rows, reason = c.returnRows(), "The exports cover less than two weeks."
	}
	return c.explain(schema.ReturningTable.New(
		schema.Cohort.With(table.Map(rows, func(r returnRow) string { return r.cohort })),
		schema.WeeksSinceStart.With(table.Map(rows, func(r returnRow) int { return r.weeks })),
		schema.Students.Means("Students for whom the exports cover the whole of that week.").
			With(table.Map(rows, func(r returnRow) int { return int(r.attempts) })),
		table.Integer("returned", "Returned", "Those of them who were active in that week or later.",
			table.Map(rows, func(r returnRow) int32 { return r.solved })),
		schema.ReturnedRatio.With(table.Map(rows, returnRow.ratio)),
	), reason)
}

func (c *Counts) returnRows() []returnRow {
	weeksEach := (c.weeks() + maxCohorts - 1) / maxCohorts
	var all cohort
	var cohorts [maxCohorts]cohort
	for _, stay := range c.calendar.stays {
		if stay.first != table.Missing {
			all.add(stay, c.asOf)
			cohorts[c.weekOf(stay.first)/weeksEach].add(stay, c.asOf)
		}
	}
	rows := all.rows("all")
	for i := range cohorts {
		from, to := max(c.monday(i*weeksEach), c.firstDay), min(c.monday((i+1)*weeksEach)-1, c.asOf)
		rows = append(rows, cohorts[i].rows(from.FormattedString()+" to "+to.FormattedString())...)
	}
	return rows
}

// Funnel says how many students solved at least so many different tasks.
func (c *Counts) Funnel() *table.Table {
	steps := []int{0, 1, 2, 3, 5}
	for tens := 10; tens <= len(c.tasks); tens *= 10 {
		steps = append(steps, tens, 2*tens, 5*tens)
	}
	students := make([]int, len(steps))
	for _, student := range c.byStudent {
		for step := 0; step < len(steps) && steps[step] <= int(student.tasksSolved); step++ {
			students[step]++
		}
	}
	reached := sort.Search(len(steps), func(step int) bool { return students[step] == 0 })
	steps, students = steps[:reached], students[:reached]
	return c.explain(schema.FunnelTable.New(
		schema.TasksSolved.With(steps),
		schema.Students.Means("Students who solved at least that many.").With(students),
		schema.StudentShare.With(table.Map(students, func(n int) float64 { return share(n, len(c.byStudent)) })),
	), "")
}
