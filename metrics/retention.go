package metrics

import (
	"sort"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	returnWeeks = 12
	maxCohorts  = 6
)

// cohort counts, for each number of weeks since their first day, the students observed that long and those who returned.
type cohort [returnWeeks + 1]struct {
	tally.Outcomes
	// atRisk counts those observed who had lasted until the week before.
	atRisk int
}

func (c *cohort) add(stay stay, asOf arrow.Date32) {
	wholeWeeks, lasted := int(asOf-stay.first+1)/weekDays, int(stay.last-stay.first)/weekDays
	for week := 1; week < min(wholeWeeks, len(c)); week++ {
		c[week].Attempts++
		if lasted >= week-1 {
			c[week].atRisk++
		}
		if lasted >= week {
			c[week].Solved++
		}
	}
}

type returnRow struct {
	tally.Outcomes
	cohort   string
	weeks    int
	retained float64
}

// rows chains each week's share of those at risk. The plain share can rise, as the late starters leave its base.
func (c *cohort) rows(name string) (rows []returnRow) {
	retained := 1.0
	for week, count := range c {
		if count.Attempts > 0 {
			if retained > 0 {
				retained *= share(int(count.Solved), count.atRisk)
			}
			rows = append(rows, returnRow{Outcomes: count.Outcomes, cohort: name, weeks: week, retained: retained})
		}
	}
	return rows
}

// returningTable says how many students are still active so many weeks after they began.
func (c *counts) returningTable() *table.Table {
	var rows []returnRow
	reason := noDates
	if c.Dated {
		rows, reason = c.returnRows(), "The exports cover less than two weeks."
	}
	return c.explain(schema.ReturningTable.New(
		schema.Cohort.With(table.Map(rows, func(r returnRow) string { return r.cohort })),
		schema.WeeksSinceStart.With(table.Map(rows, func(r returnRow) int { return r.weeks })),
		schema.Students.Means("Students for whom the exports cover the whole of that week.").
			With(table.Map(rows, func(r returnRow) int { return int(r.Attempts) })),
		table.Integer("returned", "Returned", "Those of them who were active in that week or later.",
			table.Map(rows, func(r returnRow) int32 { return r.Solved })),
		schema.ReturnedRatio.With(table.Map(rows, returnRow.Ratio)),
		schema.RetainedRatio.With(table.Map(rows, func(r returnRow) float64 { return r.retained })),
	), reason)
}

func (c *counts) returnRows() []returnRow {
	weeksEach := (c.Weeks() + maxCohorts - 1) / maxCohorts
	var all cohort
	var cohorts [maxCohorts]cohort
	for _, stay := range c.activity.stays {
		if stay.first >= c.FirstDay { // neither missing nor before a term
			all.add(stay, c.LastDay)
			cohorts[c.WeekOf(stay.first)/weeksEach].add(stay, c.LastDay)
		}
	}
	rows := all.rows("all")
	for i := range cohorts {
		from, to := max(c.MondayOf(i*weeksEach), c.FirstDay), min(c.MondayOf((i+1)*weeksEach)-1, c.LastDay)
		rows = append(rows, cohorts[i].rows(from.FormattedString()+" to "+to.FormattedString())...)
	}
	return rows
}

// funnelTable says how many students solved at least so many different tasks.
func (c *counts) funnelTable() *table.Table {
	steps := []int{0, 1, 2, 3, 5}
	for tens := 10; tens <= len(c.tasks); tens *= 10 {
		steps = append(steps, tens, 2*tens, 5*tens)
	}
	students := make([]int, len(steps))
	for _, student := range c.byStudent {
		for step := 0; wasAttempted(student) && step < len(steps) && steps[step] <= int(student.FirstSolves); step++ {
			students[step]++
		}
	}
	reached := sort.Search(len(steps), func(step int) bool { return students[step] == 0 })
	steps, students = steps[:reached], students[:reached]
	return c.explain(schema.FunnelTable.New(
		schema.TasksSolved.With(steps),
		schema.Students.Means("Students who solved at least that many.").With(students),
		schema.StudentShare.With(table.Map(students, func(n int) float64 { return share(n, students[0]) })),
	), "")
}
