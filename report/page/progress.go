package page

import (
	"fmt"
	"math"

	"example.com/pipeline/report/chart"
	"example.com/pipeline/table"
)

const mostPhases = 300

type progressView struct {
	Summary record
	Figures []figure
	// NoPhases says why there is no mastery to show.
	NoPhases string
	Phases   grid
}

func progress(s *source) progressView {
	t, funnel := s.table("phases"), s.table("funnel")
	view := progressView{Summary: s.summary, Figures: drawn(funnelFigure(funnel), masteryFigure(t, rowsHeight(funnel.Rows()))), NoPhases: t.Absent}
	_, reached := span(t.Col("reached").Floats())
	name := field{Head: "Phase", Class: textClass, cell: func(row int) cell {
		return cell{text: phaseLabel(record{t, row}), aside: t.Col("name").Text(row), class: textClass}
	}}
	success, time := s.shading.successAndTime(t)
	view.Phases = topGrid(t, mostPhases, name, show(t, "tasks", "Tasks"), show(t, "students", "Attempted").sub("students"),
		show(t, "reached", "Reached").sub("students").barred(reached), show(t, "mastered", "Mastered").sub("students").barred(reached),
		show(t, "followed_ratio", "Followed").sub("the tutor"), success, time, show(t, "difficulty", "Difficulty").sub("logits"))
	return view
}

// phaseLabel writes "7.2", or the level and the phase apart where they are words.
func phaseLabel(phase record) string {
	if math.IsNaN(phase.Float("level") + phase.Float("phase")) {
		return joinParts(phase.Text("level"), phase.Text("phase"))
	}
	return phase.Text("level") + "." + phase.Text("phase")
}

func funnelFigure(funnel *table.Table) figure {
	bars, labels := chart.Boxes{Ink: chart.Blue}, []string{}
	for _, r := range records(funnel, allRows(funnel)) {
		step := "Solved " + r.Show("tasks_solved") + " or more"
		if r.Int("tasks_solved") == 0 {
			step = "Attempted a task"
		}
		labels = append(labels, step+": "+r.Show("students")+" ("+r.Show("share")+")")
		bars.Boxes = append(bars.Boxes, chart.Box{Right: r.Float("share"), Top: 0.16 - float64(r.row), Bottom: -0.28 - float64(r.row)})
	}
	return newFigure("How far students get", "The funnel: students by how many different tasks they solved.", rowsChart(labels, shareAxis("of all students"), bars))
}

func masteryFigure(phases *table.Table, height int) figure {
	attempted, mastered := chart.Boxes{Name: "attempted", Ink: chart.Pale}, chart.Boxes{Name: "mastered", Ink: chart.Blue}
	reached := chart.Line{Name: "reached with the tutor", Ink: chart.Dark, Thin: true}
	for _, r := range records(phases, first(allRows(phases), mostPhases)) {
		at := float64(r.row)
		bar := chart.Box{Left: at - 0.42, Right: at + 0.42, Tip: fmt.Sprintf("Phase %s: %s attempted, %s reached, %s mastered",
			phaseLabel(r), r.Show("students"), r.Show("reached"), r.Show("mastered"))}
		bar.Top = r.Float("students")
		attempted.Boxes = append(attempted.Boxes, bar)
		bar.Top = r.Float("mastered")
		mastered.Boxes = append(mastered.Boxes, bar)
		reached.X, reached.Y = append(reached.X, at), append(reached.Y, r.Float("reached"))
	}
	levels := groupBy(phases, "level")
	starts := table.Map(levels.keys, func(level string) float64 { return float64(levels.rows[level][0]) })
	return newFigure("Mastery, phase by phase", "A mostly pale bar is a phase that many try and few master.",
		chart.Chart{Height: max(height, smallChart), X: levelAxis(levels.keys, starts), Y: countAxis("students"), Layers: []chart.Layer{attempted, mastered, reached}})
}
