package page

import (
	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

const mostUnrelated = 100

type scaleView struct {
	Summary                      record
	Wright                       figure
	Unattempted                  int
	Reliability, TaskReliability string
	// Unrelated are the tasks that no student links to the largest set.
	Unrelated grid
}

func scale(s *source) scaleView {
	l := &s.tasks
	return scaleView{
		Summary: s.summary, Wright: wrightMap(s.table("wright")), Unattempted: s.summary.Int("tasks") - s.summary.Int("tasks_attempted"),
		Reliability: formatDecimal(s.summary.Float("reliability"), 2), TaskReliability: formatDecimal(s.summary.Float("task_reliability"), 2),
		Unrelated: newGrid(first(l.unrelated, mostUnrelated),
			l.nameField(), show(l.table, "linked_set", "Set"), show(l.table, "students", "Students"), l.difficultyField(),
		).outOf(len(l.unrelated), "task", l.table),
	}
}

// wrightMap stands students on the scale and hangs tasks from it, each to the height of its own tallest bar.
func wrightMap(wright *table.Table) figure {
	c := chart.Chart{Height: 300, X: chart.Axis{Title: "ability and difficulty (logits)"}, Y: chart.Axis{Title: "count", Ticks: []chart.Tick{{Label: "0"}}}}
	for _, side := range []struct {
		noun string
		ink  chart.Ink
		sign float64
	}{{"student", chart.Blue, 1}, {"task", chart.Sky, -1}} {
		column := side.noun + "s"
		_, most := span(append(wright.Col(column).Floats(), 1))
		bars := chart.Boxes{Name: column, Ink: side.ink}
		for _, bin := range records(wright, allRows(wright)) {
			from, to := bin.Float("from_logits"), bin.Float("to_logits")
			bars.Boxes = append(bars.Boxes, chart.Box{
				Left: from + (to-from)/20, Right: to - (to-from)/20, Top: side.sign * bin.Float(column) / most,
				Tip: counted(bin.Int(column), side.noun) + " from " + bin.Show("from_logits") + " to " + bin.Show("to_logits"),
			})
		}
		c.Layers, c.Y.Ticks = append(c.Layers, bars), append(c.Y.Ticks, chart.Tick{Value: side.sign, Label: formatCount(int(most))})
	}
	return newFigure("Wright map", "Students above, tasks below. A student has an even chance on the tasks straight below, and a better one further left.", c)
}
