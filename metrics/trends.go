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
	times   []uint32 // of the solves
}

type trendRow struct {
	tally.Outcomes
	monday               arrow.Date32
	expected, medianTime float64
}

func (f *figures) trends(featured []int, details []detail) *table.Table {
	var medians grouping.Medians
	rows, tasks := detailRows(featured, func(place int) (rows []trendRow) {
		weeks := details[place].weeks
		expect := expectation(weeks)
		for i, week := range weeks {
			if week.Attempts > 0 {
				rows = append(rows, trendRow{week.Outcomes, f.MondayOf(i), expect(week), medians.Time(week.times)})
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
