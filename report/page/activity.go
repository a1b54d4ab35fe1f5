package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

type activityView struct {
	Dated    bool
	TimeZone string
	Figures  []figure
	// Absent says what the log lacks for the other charts.
	Absent []string
}

func activity(s *source) activityView {
	daily, hours, returning, times := s.table("daily"), s.table("hours"), s.table("returning"), s.table("times")
	view := activityView{Dated: daily.Rows() > 0, TimeZone: s.summary.Text("time_zone")}
	view.Figures = drawn(
		dailyFigure(daily, "active_students", "Active students", "Students who attempted a task that day.", countAxis("students a day")),
		dailyFigure(daily, "solved", "Solved attempts", "A spike may be a school class.", countAxis("solved a day")),
		dailyFigure(daily, "solving_hours", "Solving hours", "Time on solved attempts, each capped so that an idle tab adds little.",
			chart.Axis{Title: "hours a day", Include: []float64{0}}),
		dailyFigure(daily, "success_ratio", "Success", "It moves with the tasks attempted, as well as with the students.",
			chart.Axis{Title: "attempts solved", Scale: chart.Percent}),
		weeklySuccess(s.table("weekly")), hoursFigure(hours), returningFigure(returning),
		newFigure("Time on an attempt", "The axis is logarithmic; a tail of hours suggests tabs left open.",
			timesChart(0, func(column string) []float64 { return times.Col(column).Floats() })),
	)
	for _, t := range []*table.Table{daily, hours, returning, times} {
		if t.Absent != "" && !slices.Contains(view.Absent, t.Absent) && (view.Dated || t != hours) {
			view.Absent = append(view.Absent, t.Absent)
		}
	}
	return view
}

func dailyFigure(daily *table.Table, column, title, hint string, y chart.Axis) figure {
	days := daily.Col("date").Floats()
	return newFigure(title, hint, chart.Chart{X: dateAxis, Y: y, Layers: []chart.Layer{
		chart.Line{Name: "each day", Ink: chart.Pale, Thin: true, X: days, Y: daily.Col(column).Floats()},
		chart.Line{Name: "average of 7 days", Ink: chart.Blue, X: days, Y: daily.Col(column + "_7d").Floats()},
	}})
}

func weeklySuccess(weekly *table.Table) figure {
	weeks, success := weekly.Col("date").Floats(), weekly.Col("success_ratio").Floats()
	hint := "The tasks do not explain a gap from the dashed line, but chance can."
	if low, high := span(weekly.Col("expected_success_ratio").Floats()); low > high {
		hint = "Too few tasks have an earlier record to predict a week from."
	}
	return newFigure("Success against the task mix", hint, chart.Chart{
		X: dateAxis, Y: chart.Axis{Title: "attempts solved, by week", Scale: chart.Percent},
		Layers: []chart.Layer{
			chart.Line{Name: "what the week's tasks predict", Ink: chart.Grey, Dashed: true, X: weeks, Y: weekly.Col("expected_success_ratio").Floats()},
			chart.Line{Ink: chart.Sky, Thin: true, X: weeks, Y: success}, weighed("observed", weeks, success, weekly.Col("attempts").Floats()),
		},
	})
}

func hoursFigure(hours *table.Table) figure {
	weekdays := []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}
	var c chart.Chart
	for i, name := range weekdays {
		c.Y.Ticks = append(c.Y.Ticks, chart.Tick{Value: -float64(i), Label: name})
	}
	for hour := 0; hour < 24; hour += 4 {
		c.X.Ticks = append(c.X.Ticks, chart.Tick{Value: float64(hour), Label: strconv.Itoa(hour) + ":00"})
	}
	_, most := span(hours.Col("attempts").Floats())
	cells := make([][]chart.Box, len(chart.Shades))
	for _, r := range records(hours, allRows(hours)) {
		day, hour := r.Int("weekday")-1, r.Float("hour")
		// The power keeps quiet hours visible beside a class's.
		shade := int(math.Ceil(math.Pow(r.Float("attempts")/max(most, 1), 0.7) * float64(len(cells)-1)))
		cells[shade] = append(cells[shade], chart.Box{
			Left: hour + 0.05, Right: hour + 0.95, Bottom: -float64(day) - 0.46, Top: -float64(day) + 0.46,
			Tip: fmt.Sprintf("%s %02.0f:00, %s", weekdays[day], hour, counted(r.Int("attempts"), "attempt")),
		})
	}
	for shade, boxes := range cells {
		c.Layers = append(c.Layers, chart.Boxes{Ink: chart.Shades[shade], Boxes: boxes})
	}
	f := newFigure("When students practise", "Attempts by weekday and hour; darker is busier.", c)
	if hours.Rows() > 0 {
		f.Legend = []chart.Key{{Name: "none", Ink: chart.Shades[0], Shape: "box"}, {Name: "the most: " + counted(int(most), "attempt"), Ink: chart.Shades[len(cells)-1], Shape: "box"}}
	}
	return f
}

func returningFigure(returning *table.Table) figure {
	cohorts := groupBy(returning, "cohort")
	c := chart.Chart{X: countAxis("weeks since the first day"), Y: chart.Axis{Title: "students who came back", Scale: chart.Percent, Include: []float64{0}}}
	for i, cohort := range cohorts.keys {
		line := chart.Line{Name: cohort, Ink: chart.Dark, X: cohorts.floats(cohort, "weeks"), Y: cohorts.floats(cohort, "returned_ratio")}
		if i > 0 {
			line.Ink, line.Thin = []chart.Ink{chart.Blue, chart.Sky, chart.Green, chart.Orange, chart.Purple, chart.Grey}[(i-1)%6], true
		}
		c.Layers = append(c.Layers, line)
	}
	return newFigure("Returning students", "The share seen again that many weeks on or later, by when they began.", c)
}
