package page

import (
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type fitView struct {
	Figures       []figure
	Worst         grid
	LeastStudents int
}

func fit(s *source) fitView {
	l, t := &s.tasks, s.tasks.table
	against := func(key table.AnyKey, expected float64, name string, usual ...float64) chart.Chart {
		c := l.scatter(schema.Difficulty, difficultyAxis, key, chart.Axis{Title: key.Name(), Include: usual}, schema.Attempts)
		c.Layers = append([]chart.Layer{chart.Rule{Name: name, Ink: chart.Grey, At: expected}}, c.Layers...)
		return c
	}
	return fitView{
		Figures: drawn(
			l.dotsFigure("Infit", "Well above 1, outcomes are erratic.", against(schema.Infit, 1, "perfect fit", 0.5, 1.5)),
			l.dotsFigure("Discrimination", "Near 0, strong students do no better than weak ones.", against(schema.Discrimination, 0, "ability does not help", 2)),
		),
		LeastStudents: l.LeastStudents,
		Worst: newGrid(l.Misfits, l.nameField(), show(t, schema.Students, "Students"), l.difficultyField(),
			show(t, schema.Infit, "Infit"), show(t, schema.Outfit, "Outfit"), show(t, schema.Discrimination, "Discrimination")),
	}
}
