package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type activityView struct {
	Log      logFacts
	TimeZone string
	Figures  []figure
	// Absent says what the log lacks for the other charts.
	Absent []string
}

func activity(s *source) activityView {
	daily, hours, returning, times := s.table(schema.DailyTable), s.table(schema.HoursTable), s.table(schema.ReturningTable), s.table(schema.TimesTable)
	view := activityView{Log: s.facts(), TimeZone: schema.TimeZone.At(s.summary)}
	view.Figures = drawn(
		dailyFigure(daily, schema.ActiveStudents, schema.ActiveStudents7d, "Active students", "Students who attempted a task that day.", countAxis("students a day")),
		dailyFigure(daily, schema.Solved, schema.Solved7d, "Solved attempts", "A spike may be a school class.", countAxis("solved a day")),
		dailyFigure(daily, schema.SolvingHours, schema.SolvingHours7d, "Solving hours", "Time on solved attempts, each capped so that an idle tab adds little.",
			chart.Axis{Title: "hours a day", Include: []float64{0}}),
		dailyFigure(daily, schema.SuccessRatio, schema.SuccessRatio7d, "Success", "It moves with the tasks attempted, as well as with the students.",
			chart.Axis{Title: "attempts solved", Scale: chart.Percent}),
		weeklySuccess(s.table(schema.WeeklyTable)), hoursFigure(hours), returningFigure(returning),
		newFigure("Time on an attempt", "The axis is logarithmic; a tail of hours suggests tabs left open.",
			timesChart(0, func(key table.AnyKey) []float64 { return times.Of(key).Floats() })),
	)
	for _, t := range []*table.Table{daily, hours, returning, times} {
		if t.Absent != "" && !slices.Contains(view.Absent, t.Absent) && (view.Log.Dated || t != hours) {
			view.Absent = append(view.Absent, t.Absent)
		}
	}
	return view
}

func dailyFigure(daily *table.Table, value, average table.AnyKey, title, hint string, y chart.Axis) figure {
	days := daily.Of(schema.Date).Floats()
	return newFigure(title, hint, chart.Chart{X: dateAxis, Y: y, Layers: []chart.Layer{
		chart.Line{Name: "each day", Ink: chart.Pale, Thin: true, X: days, Y: daily.Of(value).Floats()},
		chart.Line{Name: "average of 7 days", Ink: chart.Blue, X: days, Y: daily.Of(average).Floats()},
	}})
}

func weeklySuccess(weekly *table.Table) figure {
	weeks, success := weekly.Of(schema.Date).Floats(), weekly.Of(schema.SuccessRatio).Floats()
	hint := "The dashed line is the success expected from that week's tasks. A quiet week strays from it by chance."
	if low, high := span(weekly.Of(schema.ExpectedSuccessRatio).Floats()); low > high {
		hint = "Too few tasks have an earlier record to predict a week from."
	}
	return newFigure("Success against the task mix", hint, chart.Chart{
		X: dateAxis, Y: chart.Axis{Title: "attempts solved, by week", Scale: chart.Percent},
		Layers: []chart.Layer{
			chart.Line{Name: "what the week's tasks predict", Ink: chart.Grey, Dashed: true, X: weeks, Y: weekly.Of(schema.ExpectedSuccessRatio).Floats()},
			chart.Line{Ink: chart.Sky, Thin: true, X: weeks, Y: success}, weighed("observed", weeks, success, weekly.Of(schema.Attempts).Floats()),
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
	_, most := span(hours.Of(schema.Attempts).Floats())
	cells := make([][]chart.Box, len(chart.Shades))
	for _, r := range hours.All() {
		day, hour := schema.Weekday.At(r)-1, r.Float(schema.Hour)
		const gamma = 0.7 // keeps quiet hours visible beside a class's
		shade := int(math.Ceil(math.Pow(r.Float(schema.Attempts)/max(most, 1), gamma) * float64(len(cells)-1)))
		cells[shade] = append(cells[shade], chart.Box{
			Left: hour + 0.05, Right: hour + 0.95, Bottom: -float64(day) - 0.46, Top: -float64(day) + 0.46,
			Tip: fmt.Sprintf("%s %02.0f:00, %s", weekdays[day], hour, counted(schema.Attempts.At(r), "attempt")),
		})
	}
	for shade, boxes := range cells {
		c.Layers = append(c.Layers, chart.Boxes{Ink: chart.Shades[shade], Boxes: boxes})
	}
	f := newFigure("When students practise", "Attempts by weekday and hour; a stronger colour is busier.", c)
	if hours.Rows() > 0 {
		f.Legend = []chart.Key{{Name: "none", Ink: chart.Shades[0], Shape: "box"}, {Name: "the most: " + counted(int(most), "attempt"), Ink: chart.Shades[len(cells)-1], Shape: "box"}}
	}
	return f
}

func returningFigure(returning *table.Table) figure {
	cohorts := groupBy(returning, schema.Cohort)
	students, weeks, retained := schema.Students.In(returning), returning.Of(schema.WeeksSinceStart), returning.Of(schema.RetainedRatio)
	c := chart.Chart{X: countAxis("weeks since the first day"), Y: chart.Axis{Title: "students who came back", Scale: chart.Percent, Include: []float64{0}}}
	for i, cohort := range cohorts.keys {
		rows := slices.DeleteFunc(cohorts.rows[cohort], func(row int) bool { return students.At(row) < fewCases })
		line := chart.Line{Name: cohort, Ink: chart.Dark, X: table.Map(rows, weeks.Float), Y: table.Map(rows, retained.Float)}
		if i > 0 {
			line.Ink, line.Thin = []chart.Ink{chart.Blue, chart.Sky, chart.Green, chart.Orange, chart.Purple, chart.Grey}[(i-1)%6], true
		}
		c.Layers = append(c.Layers, line)
	}
	return newFigure("Returning students", "The share seen again that many weeks on or later, by when they began. "+
		"Those who began late have had less time to come back. A line ends where under "+counted(fewCases, "student")+" can be followed.", c)
}
