package page

import (
	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

type detailsView struct {
	Tasks, Leading, Rest []detail
	AllTasks             int
}

type detail struct {
	Anchor, Name, Place, Brief string
	Findings                   []finding
	Facts                      []fact
	Figures                    []figure
	Open                       bool
}

type fact struct{ Label, Value string }

// detailTables are the tables of the featured tasks, by task.
type detailTables struct{ trends, times, abilities, efforts grouping }

func details(s *source) detailsView {
	by := func(name string) grouping { return groupBy(s.table(name), "task") }
	tables := detailTables{by("task_trends"), by("task_times"), by("task_abilities"), by("task_efforts")}
	view := detailsView{AllTasks: s.tasks.table.Rows()}
	for _, task := range records(s.tasks.table, s.tasks.rowsOf(s.table("featured_tasks"))) {
		id := task.Text("task")
		d := detail{
			Open: len(view.Tasks) == 0, Anchor: detailAnchor(task.row), Name: task.Text("name"), Facts: facts(s, task),
			Place: joinParts(labelled("level", task.Text("level")), labelled("phase", task.Text("phase"))),
			Brief: counted(task.Int("attempts"), "attempt") + " · " + task.Show("success_ratio") + " solved",
			Figures: drawn(tables.trend(id), tables.ability(id), tables.time(id), tables.timeTrend(id),
				tables.effort(id, "edits", "Edits"), tables.effort(id, "executions", "Executions")),
		}
		if s.tasks.retired.Bool(task.row) {
			d.Place = joinParts(d.Place, "retired")
		}
		if open := s.tasks.open[task.row]; open != nil {
			d.Findings = open.Findings
		}
		view.Tasks = append(view.Tasks, d)
	}
	view.Leading, view.Rest = fold(view.Tasks, 12)
	return view
}

func facts(s *source, task record) []fact {
	var list []fact
	add := func(label, column, after string) {
		if task.Has(column) {
			list = append(list, fact{label, task.Show(column) + after})
		}
	}
	add("Students", "students", "")
	add("Success", "success_ratio", "")
	if s.retries() {
		add("At the first try", "first_try_ratio", "")
		add("In the end", "eventual_ratio", "")
	}
	add("Median time", "median_time", "")
	if s.tasks.idle(task.row) {
		add("Without idle attempts", "median_time_not_idle", "")
	}
	add("Good within", "good_time", "")
	add("Excellent within", "excellent_time", "")
	add("Difficulty", "difficulty", " ± "+task.Show("difficulty_se"))
	add("Discrimination", "discrimination", "")
	add("Left after failing", "abandoned", "")
	add("Concepts", "concepts", "")
	if s.tasks.alias(task.row) != "" {
		add("Id", "task", "")
	}
	return list
}

func (d detailTables) trend(id string) figure {
	hint := "Larger dots have more attempts."
	if len(d.trends.rows[id]) > mostPoints {
		hint = "A quiet week strays by chance."
	}
	return newFigure("Success by week", hint, observedChart(d.trends, id, "week", dateAxis))
}

func (d detailTables) ability(id string) figure {
	return newFigure("Success against ability", "It should rise to the right.", observedChart(d.abilities, id, "ability", chart.Axis{Title: "ability (logits)"}))
}

// observedChart sets a task's success against what the model expects.
func observedChart(g grouping, id, along string, xAxis chart.Axis) chart.Chart {
	x := g.floats(id, along)
	return chart.Chart{Height: smallChart, X: xAxis, Y: shareAxis("solved"), Layers: []chart.Layer{
		chart.Line{Name: "expected", Ink: chart.Grey, Dashed: true, X: x, Y: g.floats(id, "expected_ratio")},
		weighed("observed", x, g.floats(id, "success_ratio"), g.floats(id, "attempts")),
	}}
}

func (d detailTables) time(id string) figure {
	return newFigure("Time on an attempt", "Quick failures suggest giving up.",
		timesChart(smallChart, func(column string) []float64 { return d.times.floats(id, column) }))
}

func (d detailTables) timeTrend(id string) figure {
	return newFigure("Time by week", "Look for a lasting step.", chart.Chart{
		Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "time to solve", Scale: chart.Duration},
		Layers: []chart.Layer{weighed("median", d.trends.floats(id, "week"), d.trends.floats(id, "median_time"), d.trends.floats(id, "attempts"))},
	})
}

// effort gives each bin the same width, since bins widen as the counts grow.
func (d detailTables) effort(id, measure, title string) figure {
	const mostLabels = 8
	bars, x := chart.Boxes{Name: "attempts", Ink: chart.Blue}, chart.Axis{Title: measure}
	var bins []record
	for _, bin := range records(d.efforts.table, d.efforts.rows[id]) {
		if bin.Text("measure") == measure {
			bins = append(bins, bin)
		}
	}
	for i, bin := range bins {
		bars.Boxes = append(bars.Boxes, chart.Box{Left: float64(i) + 0.05, Right: float64(i) + 0.95, Top: bin.Float("attempts")})
		if i%((len(bins)+mostLabels-1)/mostLabels) == 0 {
			x.Ticks = append(x.Ticks, chart.Tick{Value: float64(i), Label: table.FormatAmount(bin.Float("from"))})
		}
	}
	return newFigure(title+" in an attempt", "Many "+measure+" suggest trial and error.",
		chart.Chart{Height: smallChart, X: x, Y: countAxis("attempts"), Layers: []chart.Layer{bars}})
}
