package page

import (
	"html/template"
	"slices"

	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

// The first screen has room for so many entries in full, and for the names of so many more.
const topEntries, nextEntries = 4, 4

type weekView struct {
	Summary        record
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
	Met, Judged     int
	Retries, Levels bool
}

// card is one headline figure.
type card struct {
	Label, Value string
	// Change is "up", "down", or "" for noise.
	Change string
	Notes  []string
	Spark  template.HTML
}

func week(s *source) weekView {
	t := s.table("this_week")
	onTasks := entriesWhere(s.findings.Open, func(e *entry) bool { return !e.onData })
	trouble := s.findings.onData()
	view := weekView{
		Summary: s.summary, Absent: t.Absent, Retries: s.retries(), Top: first(onTasks, topEntries),
		Trouble: first(trouble, topEntries), MoreTrouble: max(len(trouble)-topEntries, 0), Levels: s.table("levels").Rows() > 0,
	}
	view.Next = first(onTasks[len(view.Top):], nextEntries)
	view.More = len(onTasks) - len(view.Top) - len(view.Next)
	if !view.Levels {
		// Of a few tasks, only the harder half are "the hardest".
		view.Hardest = s.tasks.links(first(s.tasks.hardest, min(topEntries, len(s.tasks.hardest)/2)), "first_try_ratio")
		view.Abandoned = s.tasks.links(first(s.tasks.abandoned, topEntries), "abandoned")
	}
	if len(view.Top) == topEntries {
		c := s.tasks.scatter("median_time", medianTimeAxis, "success_ratio", chart.Axis{Title: "success", Scale: chart.Percent}, "attempts")
		c.Height = smallChart
		view.Map = drawn(newFigure("Where the tasks stand", s.tasks.dotsHint(), c))
	}
	verdicts := groupBy(s.table("requirements"), "verdict").rows
	view.Met, view.Judged = len(verdicts["met"]), len(verdicts["met"])+len(verdicts["not met"])
	if t.Rows() == 0 {
		view.Headline, view.Cards = "The whole log at a glance", totalCards(s)
		return view
	}
	measures := map[string]record{}
	for _, r := range records(t, allRows(t)) {
		measures[r.Text("measure")] = r
	}
	summary := s.summary.table
	view.Days = formatDays(summary.Col("week_start").Time(0), summary.Col("as_of").Time(0))
	view.Headline = headline(measures["attempts"], measures["success_ratio"])
	for _, name := range cardMeasures(s) {
		if r, known := measures[name]; known && r.Has("value") {
			view.Cards = append(view.Cards, weekCard(r, s.table("daily")))
		}
	}
	return view
}

func cardMeasures(s *source) []string {
	if s.retries() {
		return []string{"active_students", "new_students", "attempts", "success_ratio", "first_try_ratio", "eventual_ratio", "solving_hours"}
	}
	return []string{"active_students", "new_students", "attempts", "success_ratio", "solving_hours"}
}

// headline puts the week's two main changes into words.
func headline(attempts, success record) string {
	if !attempts.Has("usual") {
		return "No whole earlier week to compare with"
	}
	activity := map[string]string{"up": "A busier week than usual", "down": "A quieter week than usual"}[attempts.Text("change")]
	outcome := map[string]string{"up": "rose", "down": "fell"}[success.Text("change")]
	switch {
	case activity != "" && outcome != "":
		return activity + ", and success " + outcome
	case activity != "":
		return activity + ", with no clear change in success"
	case outcome != "":
		return "Success " + outcome + ", with no clear change in activity"
	}
	return "No clear change in activity or success"
}

func weekCard(r record, daily *table.Table) card {
	write := table.FormatAmount
	if r.Text("unit") == "ratio" {
		write = formatRatio
	}
	c := card{Label: r.Text("label"), Value: write(r.Float("value")), Spark: spark(daily, r.Text("measure"))}
	if change := r.Text("change"); change != "~" {
		c.Change = change
	}
	for _, note := range [][2]string{{"expected", "tasks predict "}, {"usual", "usual "}, {"previous", "week before "}} {
		if r.Has(note[0]) {
			c.Notes = append(c.Notes, note[1]+write(r.Float(note[0])))
		}
	}
	c.Notes = first(c.Notes, 2)
	return c
}

// spark draws a measure's last five weeks day by day, with this week in colour.
func spark(daily *table.Table, measure string) template.HTML {
	const days = 35
	if !daily.Has(measure) {
		return ""
	}
	earlier, now := chart.Boxes{Ink: chart.Pale}, chart.Boxes{Ink: chart.Blue}
	for ago := range min(days, daily.Rows()) {
		day := record{daily, daily.Rows() - 1 - ago}
		bars := &earlier
		if ago < 7 {
			bars = &now
		}
		bars.Boxes = append(bars.Boxes, chart.Box{Left: -float64(ago) - 0.8, Right: -float64(ago), Top: day.Float(measure)})
	}
	return template.HTML(chart.Chart{
		Height: 26, X: chart.Axis{Scale: chart.Hidden, Include: []float64{-days, 0}}, Y: chart.Axis{Scale: chart.Hidden, Include: []float64{0, 1e-3}},
		Layers: []chart.Layer{earlier, now},
	}.SVG("The last five weeks, day by day"))
}

func totalCards(s *source) []card {
	totals := [][2]string{{"students", "Students"}, {"tasks_attempted", "Tasks"}, {"attempts", "Attempts"}, {"success_ratio", "Success"}, {"median_time", "Median time"}}
	if s.retries() {
		totals = slices.Insert(totals, 4, [2]string{"first_try_ratio", "At the first try"}, [2]string{"eventual_ratio", "In the end"})
	}
	var cards []card
	for _, total := range totals {
		if s.summary.Has(total[0]) {
			cards = append(cards, card{Label: total[1], Value: s.summary.Show(total[0])})
		}
	}
	return cards
}
