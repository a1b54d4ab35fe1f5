package page

import (
	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// leastReliability is the usual bound for telling single students or tasks apart.
const leastReliability = 0.7

func isUnreliable(summary table.Row, reliability table.Key[float64]) bool {
	return reliability.At(summary) < leastReliability
}

type scaleView struct {
	Summary                             namedRow
	Wright                              figure
	Unattempted                         int
	UnreliableStudents, UnreliableTasks bool
	// Unrelated are the tasks that no student links to the largest set.
	Unrelated grid
}

func scale(s *source) scaleView {
	l := &s.tasks
	return scaleView{
		Summary: namedRow(s.summary), Wright: wrightMap(s.table(schema.WrightTable)), Unattempted: schema.Tasks.At(s.summary) - schema.TasksAttempted.At(s.summary),
		UnreliableStudents: isUnreliable(s.summary, schema.Reliability), UnreliableTasks: isUnreliable(s.summary, schema.TaskReliability),
		Unrelated: newGrid(first(l.Unrelated, shortlist.MostUnrelated),
			l.nameField(), show(l.table, schema.LinkedSet, "Set"), show(l.table, schema.Students, "Students"), l.difficultyField(),
		).outOf(len(l.Unrelated), "task", l.table),
	}
}

// wrightMap stands students on the scale and hangs tasks from it, each to the height of its own tallest bar.
func wrightMap(wright *table.Table) figure {
	c := chart.Chart{Height: 300, X: chart.Axis{Title: "ability and difficulty (logits)"}, Y: chart.Axis{Title: "count", Ticks: []chart.Tick{{Label: "0"}}}}
	for _, side := range []struct {
		noun string
		key  table.Key[int]
		ink  chart.Ink
		sign float64
	}{{"student", schema.Students, chart.Blue, 1}, {"task", schema.Tasks, chart.Sky, -1}} {
		_, most := span(append(wright.Of(side.key).Floats(), 1))
		bars := chart.Boxes{Name: side.key.Name(), Ink: side.ink}
		for _, bin := range wright.All() {
			from, to := bin.Float(schema.FromLogits), bin.Float(schema.ToLogits)
			bars.Boxes = append(bars.Boxes, chart.Box{
				Left: from + (to-from)/20, Right: to - (to-from)/20, Top: side.sign * bin.Float(side.key) / most,
				Tip: counted(side.key.At(bin), side.noun) + " from " + formatCell(bin, schema.FromLogits) + " to " + formatCell(bin, schema.ToLogits),
			})
		}
		c.Layers, c.Y.Ticks = append(c.Layers, bars), append(c.Y.Ticks, chart.Tick{Value: side.sign, Label: formatCount(int(most))})
	}
	return newFigure("Wright map", "Students above, tasks below. A student has an even chance on the tasks straight below, and a better one further left.", c)
}
