package page

import (
	"math"
	"slices"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type detailsView struct {
	Tasks, Leading, Rest []detail
	AllTasks             int
}

type detail struct {
	Anchor, Name, Place, Brief string
	Findings                   []finding
	Mentions                   []mention
	Facts                      []fact
	Figures                    []figure
	Answers                    grid
	Open                       bool
}

type fact struct{ Label, Value string }

// detailTables are the tables of the featured tasks, by task.
type detailTables struct{ trends, times, abilities, efforts, changes grouping }

func details(s *source) detailsView {
	by := func(id table.ID) grouping { return groupBy(s.table(id), schema.Task) }
	tables := detailTables{by(schema.TaskTrendsTable), by(schema.TaskTimesTable), by(schema.TaskAbilitiesTable), by(schema.TaskEffortsTable), by(schema.ChangesTable)}
	answers := by(schema.AnswersTable)
	view := detailsView{AllTasks: s.tasks.table.Rows()}
	mentions := s.findings.mentions()
	for _, featured := range s.table(schema.FeaturedTasksTable).All() {
		id := schema.Task.At(featured)
		task := s.tasks.table.Row(s.tasks.byID[id])
		d := detail{
			Open: len(view.Tasks) == 0, Anchor: s.tasks.anchor(task.Index), Name: schema.Name.At(task), Facts: facts(s, task, featured),
			Place: joinParts(labelled("level", schema.Level.At(task)), labelled("phase", schema.Phase.At(task))),
			Brief: counted(schema.Attempts.At(task), "attempt") + " · " + formatCell(task, schema.SuccessRatio) + " solved",
			Figures: drawn(tables.trend(id), tables.ability(id), tables.time(id), tables.timeTrend(id),
				tables.effort(id, schema.Edits, "Edits"), tables.effort(id, schema.Executions, "Executions")),
		}
		d.Answers = answerGrid(answers.table, answers.rows[id])
		d.Figures, d.Mentions = append(drawn(againstPeers(s, task.Index, featured)...), d.Figures...), mentions.of(featured)
		if s.tasks.retired.At(task.Index) {
			d.Place = joinParts(d.Place, "retired")
		}
		if open := s.tasks.open[task.Index]; open != nil {
			d.Findings = open.Findings
		}
		view.Tasks = append(view.Tasks, d)
	}
	view.Leading, view.Rest = fold(view.Tasks)
	return view
}

// facts include every figure that a finding on the task quotes of it or of its peers.
func facts(s *source, task, featured table.Row) []fact {
	var list []fact
	add := func(label string, key table.AnyKey, after string) {
		if task.Has(key) {
			list = append(list, fact{label, formatCell(task, key) + after})
		}
	}
	withPeers := func(label string, key, usual table.AnyKey, after string) {
		if add(label, key, after); featured.Has(usual) {
			list = append(list, fact{"Usual for its peers", formatCell(featured, usual)})
		}
	}
	add("Students", schema.Students, "")
	add("Success", schema.SuccessRatio, "")
	if s.retries() || s.tasks.open[task.Index] != nil || formatCell(task, schema.FirstTryRatio) != formatCell(task, schema.SuccessRatio) {
		withPeers("At the first try", schema.FirstTryRatio, schema.PeerRatio, "")
	}
	if s.retries() {
		add("In the end", schema.EventualRatio, "")
	}
	if featured.Has(schema.PeerTime) {
		withPeers("Typical solve", schema.TypicalTime, schema.PeerTime, "")
	}
	add("Median time", schema.MedianTime, "")
	if s.tasks.idle(task.Index) {
		add("Without idle attempts", schema.MedianTimeNotIdle, "")
	}
	add("Good within", schema.GoodTime, "")
	add("Excellent within", schema.ExcellentTime, "")
	withPeers("Difficulty", schema.Difficulty, schema.PeerDifficulty, " ± "+formatCell(task, schema.DifficultySE))
	add("Discrimination", schema.Discrimination, "")
	if task.Float(schema.RapidGuessRatio) > 0 {
		add("Rapid guesses", schema.RapidGuessRatio, "")
	}
	add("Left after failing", schema.Abandoned, "")
	add("Concepts", schema.Concepts, "")
	if s.tasks.alias(task.Index) != "" {
		add("Id", schema.Task, "")
	}
	return list
}

func (d detailTables) trend(id string) figure {
	hint := "Larger dots have more attempts."
	if len(d.trends.rows[id]) > mostPoints {
		hint = "A quiet week strays by chance."
	}
	return newFigure("Success by week", hint, d.marked(id, observedChart(d.trends, id, schema.Week, dateAxis)))
}

func (d detailTables) ability(id string) figure {
	c, hint := observedChart(d.abilities, id, schema.Ability, chart.Axis{Title: "ability (logits)"}), "It should rise to the right."
	// A misplaced task follows what its own difficulty leads one to expect, which would hide the fault.
	if usual := d.abilities.floats(id, schema.PeerRatio); len(usual) > 0 && !math.IsNaN(usual[0]) {
		c.Layers[0] = chart.Line{Name: "usual for its peers", Ink: chart.Grey, Dashed: true, X: d.abilities.floats(id, schema.Ability), Y: usual}
		hint = "The gap from the line is the finding."
	}
	return newFigure("Success against ability", hint, c)
}

// observedChart sets a task's success against what the model expects.
func observedChart(g grouping, id string, along table.AnyKey, xAxis chart.Axis) chart.Chart {
	x := g.floats(id, along)
	return chart.Chart{Height: smallChart, X: xAxis, Y: shareAxis("solved"), Layers: []chart.Layer{
		chart.Line{Name: "expected", Ink: chart.Grey, Dashed: true, X: x, Y: g.floats(id, schema.ExpectedRatio)},
		weighed("observed", x, g.floats(id, schema.SuccessRatio), g.floats(id, schema.Attempts)),
	}}
}

func (d detailTables) time(id string) figure {
	return newFigure("Time on an attempt", "Quick failures suggest giving up.",
		timesChart(smallChart, func(key table.AnyKey) []float64 { return d.times.floats(id, key) }))
}

func (d detailTables) timeTrend(id string) figure {
	return newFigure("Time by week", "Look for a lasting step.", d.marked(id, chart.Chart{
		Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "time to solve", Scale: chart.Duration},
		Layers: []chart.Layer{weighed("median", d.trends.floats(id, schema.Week), d.trends.floats(id, schema.MedianTime), d.trends.floats(id, schema.Attempts))},
	}))
}

func (d detailTables) marked(id string, c chart.Chart) chart.Chart {
	c.Layers = append(changeMarks(d.changes, id), c.Layers...)
	return c
}

// effort gives each bin the same width, since bins widen as the counts grow.
func (d detailTables) effort(id string, kind schema.EffortKind, title string) figure {
	const mostLabels = 8
	bars, x := chart.Boxes{Name: "attempts", Ink: chart.Blue}, chart.Axis{Title: string(kind)}
	bins := slices.DeleteFunc(table.Map(d.efforts.rows[id], d.efforts.table.Row), func(bin table.Row) bool { return schema.Effort.At(bin) != kind })
	for i, bin := range bins {
		bars.Boxes = append(bars.Boxes, chart.Box{Left: float64(i) + 0.05, Right: float64(i) + 0.95, Top: bin.Float(schema.Attempts)})
		if i%((len(bins)+mostLabels-1)/mostLabels) == 0 {
			x.Ticks = append(x.Ticks, chart.Tick{Value: float64(i), Label: table.FormatAmount(bin.Float(schema.EffortFrom))})
		}
	}
	return newFigure(title+" in an attempt", "Many "+string(kind)+" suggest trial and error.",
		chart.Chart{Height: smallChart, X: x, Y: countAxis("attempts"), Layers: []chart.Layer{bars}})
}
