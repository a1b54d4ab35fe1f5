package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type trendWeek struct {
	tally.Outcomes
	// chances sums the calibration's probabilities of success.
	chances float64
}

type trendRow struct {
	tally.Outcomes
	monday               arrow.Date32
	expected, medianTime float64
}

// weeklyTimes groups the solved times by featured task and week.
func (s *source) weeklyTimes(placeOf []int, featured int) grouping.Groups {
	a, weeks := &s.attempts, s.Weeks()
	return grouping.New(featured*weeks, min(len(a.Time), len(a.Day)), func(i int) (int, uint32) {
		place := placeOf[a.Task[i]]
		if place == grouping.Skip || a.Solved[i] == 0 || !(a.Time[i] >= 0) {
			return grouping.Skip, 0
		}
		return place*weeks + s.WeekOf(a.Day[i]), grouping.TimeValue(a.Time[i])
	})
}

func (f *figures) trends(featured []int, details []detail, times grouping.Groups) *table.Table {
	var medians grouping.Medians
	rows, tasks := detailRows(featured, func(place int) (rows []trendRow) {
		weeks := details[place].weeks
		expect := expectation(weeks)
		for i, week := range weeks {
			if week.Attempts > 0 {
				rows = append(rows, trendRow{week.Outcomes, f.MondayOf(i), expect(week), medians.Time(times.Of(place*len(weeks) + i))})
			}
		}
		return rows
	})
	return schema.TaskTrendsTable.New(
		f.taskColumn(tasks), schema.Week.With(table.Map(rows, func(r trendRow) arrow.Date32 { return r.monday })),
		attemptsColumn(rows), successColumn(rows),
		schema.ExpectedRatio.With(table.Map(rows, func(r trendRow) float64 { return r.expected })),
		schema.MedianTime.With(table.Map(rows, func(r trendRow) float64 { return r.medianTime })),
	)
}

// expectation scales the odds of a week's chances so that, over all weeks, they give the task's success. The calibration
// knows only first tries, and would otherwise lie above or below every week of a task that students retry.
func expectation(weeks []trendWeek) func(trendWeek) float64 {
	var all trendWeek
	for _, week := range weeks {
		all.Merge(week.Outcomes)
		all.chances += week.chances
	}
	odds := func(w trendWeek) float64 { return w.chances / (float64(w.Attempts) - w.chances) }
	return func(week trendWeek) float64 {
		successes := float64(all.Solved) * odds(week) / odds(all)
		return successes / (successes + float64(all.Attempts-all.Solved))
	}
}
