package page

import (
	"slices"
	"strings"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// mostPeers is how many tasks stand beside one with a finding, or for a level. More would weigh on the page.
const mostPeers = 40

// evenly thins the rows to at most n, in their order.
func evenly(rows []int, n int) []int {
	if len(rows) <= n {
		return rows
	}
	kept := make([]int, n)
	for i := range kept {
		kept[i] = rows[i*len(rows)/n]
	}
	return kept
}

// company is the tasks among which a finding's task is shown.
type company struct {
	// name is like "its level".
	name string
	rows []int
}

// companyOf is the task's level, or else the concept that it was judged by, or else all tasks.
func (s *source) companyOf(task int, concept string) company {
	l := &s.tasks
	if level := schema.Level.At(l.table.Row(task)); level != "" {
		return company{"its level", l.byLevel().rows[level]}
	}
	if rows := l.byConcept()[concept]; concept != "" && len(rows) > 1 {
		return company{"its concept", rows}
	}
	return company{"other tasks", allRows(l.table)}
}

// againstPeers draws a task that was found misplaced or slow among its company. featured is its row among the featured tasks.
func againstPeers(s *source, task int, featured table.Row) []figure {
	var figures []figure
	for _, measure := range []struct {
		title      string
		own, usual table.AnyKey
		axis       chart.Axis
	}{
		{"Difficulty", schema.Difficulty, schema.PeerDifficulty, difficultyAxis},
		{"Time", schema.TypicalTime, schema.PeerTime, chart.Axis{Title: "typical solve", Scale: chart.Duration}},
	} {
		if !featured.Has(measure.usual) {
			continue
		}
		values, among := s.tasks.table.Of(measure.own), s.companyOf(task, schema.PeerConcept.At(featured))
		others := slices.DeleteFunc(slices.Clone(among.rows), func(row int) bool { return row == task || values.IsNull(row) })
		rows := slices.Sorted(slices.Values(append(evenly(others, mostPeers), task)))
		rest, own := chart.Dots{Name: "others", Ink: chart.Blue, Radius: 3}, chart.Dots{Name: "this task", Ink: chart.Orange, Radius: 5}
		few := chart.Dots{Name: "under " + counted(fewCases, "attempt"), Ink: chart.Pale, Radius: 3}
		for place, row := range rows {
			dots := &rest
			if row == task {
				dots = &own
			} else if schema.Attempts.At(s.tasks.table.Row(row)) < fewCases {
				dots = &few
			}
			s.tasks.addDot(dots, row, float64(place), values.Float(row), values)
		}
		figures = append(figures, newFigure(measure.title+" against "+among.name, "Its peers are those that the finding compares it with."+thinned(len(others)), chart.Chart{
			Height: smallChart, X: chart.Axis{Scale: chart.Hidden, Include: []float64{-0.5, float64(len(rows)) - 0.5}}, Y: measure.axis,
			Layers: []chart.Layer{chart.Rule{Name: "its peers' mean", Ink: chart.Grey, At: featured.Float(measure.usual)}, few, rest, own},
		}))
	}
	return figures
}

func thinned(tasks int) string {
	if tasks <= mostPeers {
		return ""
	}
	return " Shown: " + formatCount(mostPeers) + " of " + formatCount(tasks) + "."
}

// levelEvidence draws the tasks of a level with a finding, or of two that are out of order, each along a line at its mean.
func levelEvidence(s *source, levels []table.Row) figure {
	const width = 0.9
	l, difficulty := &s.tasks, s.tasks.table.Of(schema.Difficulty)
	means, dots := chart.Spans{Name: "the level's mean", Ink: chart.Grey}, chart.Dots{Name: "task", Ink: chart.Blue}
	x, hint := chart.Axis{}, "A dot leads to its task."
	for i, level := range levels {
		left, all := float64(i)-width/2, l.byLevel().rows[schema.Level.At(level)]
		rows := evenly(all, mostPeers)
		for j, row := range rows {
			l.addDot(&dots, row, left+width*(float64(j)+0.5)/float64(len(rows)), difficulty.Float(row), difficulty)
		}
		if len(rows) < len(all) {
			hint = "Shown: up to " + formatCount(mostPeers) + " tasks of a level."
		}
		means.From, means.To, means.Y = append(means.From, left), append(means.To, left+width), append(means.Y, level.Float(schema.Difficulty))
		x.Ticks = append(x.Ticks, chart.Tick{Value: float64(i), Label: shortLevel(level, i)})
	}
	return newFigure("Difficulty of the tasks", hint, chart.Chart{Height: smallChart, X: x, Y: difficultyAxis, Layers: []chart.Layer{means, dots}})
}

// shortLevel names the first or the second level of a chart, in the room that an axis has.
func shortLevel(level table.Row, place int) string {
	const letters = 18
	if name := labelled("Level", schema.Level.At(level)); len(name) <= letters {
		return name
	}
	return []string{"this level", "the next"}[place]
}

// mention is a link from a task or a level back to a finding.
type mention struct{ Link, Title, Kinds string }

func mentionOf(e *entry) mention {
	return mention{"#" + e.Anchor, e.Title, joinParts(table.Map(e.Findings, func(f finding) string { return f.Kind })...)}
}

// mentions finds the entries shown, by the ids of their findings and by their tasks.
type mentions struct {
	byID   map[string]*entry
	byTask map[string][]*entry
}

func (l findingLists) mentions() mentions {
	m := mentions{map[string]*entry{}, map[string][]*entry{}}
	for _, e := range l.shown() {
		m.byTask[e.task] = append(m.byTask[e.task], e)
		for _, f := range e.Findings {
			m.byID[f.id] = e
		}
	}
	return m
}

// of lists the entries on a featured task, and then those that name it.
func (m mentions) of(featured table.Row) []mention {
	entries := slices.Clone(m.byTask[schema.Task.At(featured)])
	for id := range strings.FieldsSeq(schema.NamedIn.At(featured)) {
		if e := m.byID[id]; e != nil && !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	return table.Map(entries, mentionOf)
}
