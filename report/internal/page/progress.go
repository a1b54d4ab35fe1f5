package page

import (
	"fmt"
	"math"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const mostPhases = 300

type progressView struct {
	Summary namedRow
	Log     logFacts
	Figures []figure
	// NoPhases says why there is no mastery to show.
	NoPhases      string
	Phases        grid
	ListsStudents bool
}

func progress(s *source) progressView {
	t, funnel := s.table(schema.PhasesTable), s.table(schema.FunnelTable)
	figures := drawn(funnelFigure(funnel), masteryFigure(t, rowsHeight(funnel.Rows())))
	view := progressView{ListsStudents: s.listsStudents(), Summary: namedRow(s.summary), Log: s.facts(), Figures: figures, NoPhases: t.Absent}
	_, reached := span(t.Of(schema.Reached).Floats())
	name := field{Head: "Phase", Class: textClass, fill: func(c *cell, row int) {
		*c = cell{text: phaseLabel(t.Row(row)), aside: t.Of(schema.Name).Text(row), class: textClass}
	}}
	success, time := s.shading.successAndTime(t)
	view.Phases = topGrid(t, mostPhases, name, show(t, schema.Tasks, "Tasks"), show(t, schema.Students, "Attempted").sub("students"),
		show(t, schema.Reached, "Reached").sub("students").barred(reached), show(t, schema.Mastered, "Mastered").sub("students").barred(reached),
		show(t, schema.FollowedRatio, "Followed").sub("the tutor"), success, time, show(t, schema.Difficulty, "Difficulty").sub("logits"))
	return view
}

// phaseLabel writes "7.2", or the level and the phase apart where they are words.
func phaseLabel(phase table.Row) string {
	if math.IsNaN(phase.Float(schema.Level) + phase.Float(schema.Phase)) {
		return joinParts(schema.Level.At(phase), schema.Phase.At(phase))
	}
	return schema.Level.At(phase) + "." + schema.Phase.At(phase)
}

func funnelFigure(funnel *table.Table) figure {
	bars, labels := chart.Boxes{Ink: chart.Blue}, []string{}
	for _, r := range funnel.All() {
		step := "Solved " + formatCell(r, schema.TasksSolved) + " or more"
		if schema.TasksSolved.At(r) == 0 {
			step = "Attempted a task"
		}
		labels = append(labels, step+": "+formatCell(r, schema.Students)+" ("+formatCell(r, schema.StudentShare)+")")
		bars.Boxes = append(bars.Boxes, chart.Box{Right: r.Float(schema.StudentShare), Top: 0.16 - float64(r.Index), Bottom: -0.28 - float64(r.Index)})
	}
	return newFigure("How far students get", "The funnel: students by how many different tasks they solved.", rowsChart(labels, shareAxis("of all students"), bars))
}

func masteryFigure(phases *table.Table, height int) figure {
	attempted, mastered := chart.Boxes{Name: "attempted", Ink: chart.Pale}, chart.Boxes{Name: "mastered", Ink: chart.Blue}
	reached := chart.Line{Name: "reached with the tutor", Ink: chart.Dark, Thin: true}
	for _, r := range first(phases.All(), mostPhases) {
		at := float64(r.Index)
		bar := chart.Box{Left: at - 0.42, Right: at + 0.42, Tip: fmt.Sprintf("Phase %s: %s attempted, %s reached, %s mastered",
			phaseLabel(r), formatCell(r, schema.Students), formatCell(r, schema.Reached), formatCell(r, schema.Mastered))}
		bar.Top = r.Float(schema.Students)
		attempted.Boxes = append(attempted.Boxes, bar)
		bar.Top = r.Float(schema.Mastered)
		mastered.Boxes = append(mastered.Boxes, bar)
		reached.X, reached.Y = append(reached.X, at), append(reached.Y, r.Float(schema.Reached))
	}
	levels := groupBy(phases, schema.Level)
	starts := table.Map(levels.keys, func(level string) float64 { return float64(levels.rows[level][0]) })
	x := levelAxis(levels.keys, starts)
	x.Names = table.Map(first(phases.All(), mostPhases), func(phase table.Row) string { return "Phase " + phaseLabel(phase) })
	return newFigure("Mastery, phase by phase", "A mostly pale bar is a phase that many try and few master.",
		chart.Chart{Height: max(height, smallChart), X: x, Y: countAxis("students"), Layers: []chart.Layer{attempted, mastered, reached}})
}
