package metrics

import (
	"context"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
)

// activity is what one pass in the order of days finds. Without dates it has no days and no weeks.
type activity struct {
	days      []period
	weeks     []period
	stays     []stay     // by student
	taskWeeks []taskWeek // by week
}

// period is the activity of a day or a week.
type period struct {
	tally.Outcomes
	active, newcomers   int32
	seconds, rawSeconds float64
}

// include adds what can be summed over days, which active students cannot.
func (p *period) include(day period) {
	p.Merge(day.Outcomes)
	p.newcomers += day.newcomers
	p.seconds += day.seconds
	p.rawSeconds += day.rawSeconds
}

type stay struct{ first, last arrow.Date32 }

type taskWeek struct {
	tally.Outcomes
	task, week int32
}

func (c *counts) countDays(ctx context.Context, allTime []stay) error {
	c.activity = activity{
		days: make([]period, c.Days()), weeks: make([]period, c.Weeks()),
		stays: each(len(c.byStudent), func(int) stay { return stay{table.Missing, table.Missing} }),
	}
	for student, whole := range allTime {
		if whole.first != table.Missing && whole.first < c.FirstDay { // no newcomer, nor yet active in the first week
			c.activity.stays[student] = stay{whole.first, history.Monday(c.FirstDay) - 1}
		}
	}
	pass := dayPass{counts: c, latestCell: filled[int32](len(c.tasks), history.None)}
	runs := c.runsByDay()
	for day := range runs.Len() {
		if err := ctx.Err(); err != nil {
			return err
		}
		date := c.FirstDay + arrow.Date32(day)
		for _, start := range runs.Of(day) {
			pass.countRun(int(start), date)
		}
		c.activity.weeks[c.WeekOf(date)].include(c.activity.days[day])
	}
	return ctx.Err()
}

// runsByDay groups the runs by where each begins, which puts the log in the order of days at next to no cost in memory.
func (s *source) runsByDay() grouping.Groups {
	var starts []uint32
	days := s.attempts.Day
	for run := range history.DayRuns(days) {
		starts = append(starts, uint32(run.From))
	}
	return grouping.New(s.Days(), len(starts), func(run int) (int, uint32) { return int(days[starts[run]] - s.FirstDay), starts[run] })
}

type dayPass struct {
	*counts
	latestCell []int32 // by task, into taskWeeks
}

func (p *dayPass) countRun(start int, date arrow.Date32) {
	a, day, week := &p.attempts, &p.activity.days[date-p.FirstDay], int32(p.WeekOf(date))
	for i := start; i < len(a.Day) && a.Day[i] == date; i++ {
		task, solved := a.Task[i], a.Solved[i]
		day.Add(solved)
		if seconds, known := p.time(i); known {
			solving := float64(seconds) * float64(solved)
			day.seconds += min(solving, p.settings.TimeCapSeconds)
			day.rawSeconds += solving
		}
		if stay := &p.activity.stays[a.Student[i]]; stay.last != date {
			p.countVisit(stay, date)
		}
		p.cell(task, week).Add(solved)
	}
}

// countVisit counts a student's first attempt of a day. Days come in order, so their last day says what is new.
func (p *dayPass) countVisit(stay *stay, date arrow.Date32) {
	all, day := &p.activity, date-p.FirstDay
	all.days[day].active++
	if stay.last == table.Missing {
		all.days[day].newcomers++
		stay.first = date
	}
	if stay.last < history.Monday(date) {
		all.weeks[p.WeekOf(date)].active++
	}
	stay.last = date
}

func (p *dayPass) cell(task, week int32) *taskWeek {
	cells := &p.activity.taskWeeks
	if latest := p.latestCell[task]; latest == history.None || (*cells)[latest].week != week {
		p.latestCell[task] = int32(len(*cells))
		*cells = append(*cells, taskWeek{task: task, week: week})
	}
	return &(*cells)[p.latestCell[task]]
}

// hours is undefined where the log has no times.
func (s *source) hours(seconds float64) float64 {
	if s.attempts.Time == nil {
		return math.NaN()
	}
	return seconds / secondsPerHour
}
