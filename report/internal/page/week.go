package page

import (
	"cmp"
	"html/template"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The first screen has room for so many entries in full, and for the names of so many more.
const topEntries, nextEntries = 4, 4

type weekView struct {
	Summary        namedRow
	Days, Headline string
	// Absent says why the cards show the whole log in place of a week.
	Absent             string
	Cards              []card
	Top, Next, Trouble []*entry
	More, MoreTrouble  int
	// Hardest and Abandoned give a place to start where there are no levels.
	Hardest, Abandoned []taskLink
	// Map shows where the tasks with findings stand, beside a list long enough to leave room for it.
	Map []figure
	// Met and Judged count requirements.
	Met, Judged int
	Retries     bool
	Concepts    conceptCounts
	Log         logFacts
	// Unrelated counts the tasks that no student links to the largest set.
	Unrelated int
	// UnreliableTasks is whether the difficulties owe too much to chance to rank the tasks.
	UnreliableTasks bool
}

// card is one headline figure.
type card struct {
	Label, Value string
	// Change is empty for noise.
	Change schema.Direction
	Notes  []string
	Spark  template.HTML
}

func week(s *source) weekView {
	t := s.table(schema.ThisWeekTable)
	toDo := table.Filter(s.findings.Open, func(e *entry) bool { return e.about != schema.AboutData })
	trouble := s.findings.on(schema.AboutData)
	view := weekView{
		Summary: namedRow(s.summary), Absent: t.Absent, Retries: s.retries(), Top: first(toDo, topEntries),
		Trouble: first(trouble, topEntries), MoreTrouble: max(len(trouble)-topEntries, 0), Log: s.facts(),
		Concepts: s.concepts.counts(), Unrelated: len(s.tasks.Unrelated), UnreliableTasks: isUnreliable(s.summary, schema.TaskReliability),
	}
	view.Next = first(toDo[len(view.Top):], nextEntries)
	view.More = len(toDo) - len(view.Top) - len(view.Next)
	if !view.Log.Levels {
		// Of a few tasks, only the harder half are "the hardest".
		view.Hardest = s.tasks.links(first(s.tasks.Hardest, min(topEntries, len(s.tasks.Hardest)/2)), schema.FirstTryRatio)
		view.Abandoned = s.tasks.links(first(s.tasks.Abandoned, topEntries), schema.Abandoned)
	}
	if len(view.Top) == topEntries {
		c := s.tasks.scatter(schema.MedianTime, medianTimeAxis, schema.SuccessRatio, chart.Axis{Title: "success", Scale: chart.Percent}, schema.Attempts)
		c.Height = smallChart
		view.Map = drawn(s.tasks.dotsFigure("Where the tasks stand", "", c))
	}
	view.Met, view.Judged = schema.RequirementsMet(s.report.Tables)
	if t.Rows() == 0 {
		view.Headline, view.Cards = "The whole log at a glance", totalCards(s)
		return view
	}
	measures := map[string]table.Row{}
	for _, r := range t.All() {
		measures[schema.Measure.At(r)] = r
	}
	summary := s.summary.Table
	view.Days = formatDays(summary.Of(schema.WeekStart).Time(0), summary.Of(schema.AsOf).Time(0))
	view.Headline = headline(measures[schema.Attempts.Name()], measures[schema.SuccessRatio.Name()], view.Log.Term)
	for _, measure := range cardMeasures {
		if r := measures[measure.Name()]; r.Has(schema.ThisWeek) && schema.IsWorthShowing(measure.Name(), s.report.Tables) {
			c := weekCard(r, captioned{"period before", schema.WeekBefore})
			if !view.Log.Term {
				c = weekCard(r, captioned{"usual", schema.UsualWeek}, captioned{"week before", schema.WeekBefore})
				c.Spark = spark(s.table(schema.DailyTable), measure)
			}
			view.Cards = append(view.Cards, c)
		}
	}
	return view
}

var cardMeasures = []table.AnyKey{
	schema.ActiveStudents, schema.NewStudents, schema.Attempts, schema.SuccessRatio, schema.FirstTryRatio, schema.EventualRatio, schema.SolvingHours,
}

// headline puts the week's two main changes into words.
func headline(attempts, success table.Row, isTerm bool) string {
	span, than := "week", "usual"
	if isTerm {
		span, than = "period", "the one before"
	}
	activity := map[schema.Direction]string{schema.Up: "A busier ", schema.Down: "A quieter "}[schema.Change.At(attempts)]
	if activity != "" {
		activity += span + " than " + than
	}
	outcome := map[schema.Direction]string{schema.Up: "rose", schema.Down: "fell"}[schema.Change.At(success)]
	switch {
	case !success.Has(schema.UsualWeek):
		return "No whole earlier " + span + " to compare with"
	case !attempts.Has(schema.UsualWeek):
		return "Success " + cmp.Or(outcome, "did not clearly change") + ", against the shorter period before"
	case activity != "" && outcome != "":
		return activity + ", and success " + outcome
	case activity != "":
		return activity + ", with no clear change in success"
	case outcome != "":
		return "Success " + outcome + ", with no clear change in activity"
	}
	return "No clear change in activity or success"
}

func weekCard(r table.Row, earlier ...captioned) card {
	const mostNotes = 2
	write := table.FormatAmount
	if schema.Unit.At(r) == schema.AsRatio {
		write = table.FormatRatio
	}
	c := card{Label: schema.MeasureLabel.At(r), Value: write(schema.ThisWeek.At(r))}
	if change := schema.Change.At(r); change != schema.WithinNoise {
		c.Change = change
	}
	for _, note := range append([]captioned{{"tasks predict", schema.Expected}}, earlier...) {
		if r.Has(note.key) && len(c.Notes) < mostNotes {
			c.Notes = append(c.Notes, note.caption+" "+write(r.Float(note.key)))
		}
	}
	return c
}

// captioned is a column with the words that go before its value.
type captioned struct {
	caption string
	key     table.AnyKey
}

// spark draws a measure's last five weeks day by day, with this week in colour.
func spark(daily *table.Table, measure table.AnyKey) template.HTML {
	const weekDays, days = 7, 35
	if !daily.Has(measure.Name()) {
		return ""
	}
	earlier, now := chart.Boxes{Ink: chart.Pale}, chart.Boxes{Ink: chart.Blue}
	for ago := range min(days, daily.Rows()) {
		day := daily.Row(daily.Rows() - 1 - ago)
		bars := &earlier
		if ago < weekDays {
			bars = &now
		}
		bars.Boxes = append(bars.Boxes, chart.Box{Left: -float64(ago) - 0.8, Right: -float64(ago), Top: day.Float(measure)})
	}
	return template.HTML(chart.Chart{
		Height: 26, X: chart.Axis{Scale: chart.Hidden, Include: []float64{-days, 0}}, Y: chart.Axis{Scale: chart.Hidden, Include: []float64{0, 1e-3}},
		Layers: []chart.Layer{earlier, now},
	}.SVG("The last five weeks, day by day"))
}

func totalCards(s *source) (cards []card) {
	for _, total := range []captioned{
		{"Students", schema.Students}, {"Tasks", schema.TasksAttempted}, {"Attempts", schema.Attempts}, {"Success", schema.SuccessRatio},
		{"At the first try", schema.FirstTryRatio}, {"In the end", schema.EventualRatio}, {"Median time", schema.MedianTime},
	} {
		if s.summary.Has(total.key) && schema.IsWorthShowing(total.key.Name(), s.report.Tables) {
			cards = append(cards, card{Label: total.caption, Value: formatCell(s.summary, total.key)})
		}
	}
	return cards
}
