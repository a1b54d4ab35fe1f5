package page

import "example.com/pipeline/report/chart"

type fitView struct {
	Figures       []figure
	Worst         grid
	LeastStudents int
}

func fit(s *source) fitView {
	l, t := &s.tasks, s.tasks.table
	against := func(column string, expected float64, name string, usual ...float64) chart.Chart {
		c := l.scatter("difficulty", difficultyAxis, column, chart.Axis{Title: column, Include: usual}, "attempts")
		c.Layers = append([]chart.Layer{chart.Rule{Name: name, Ink: chart.Grey, At: expected}}, c.Layers...)
		return c
	}
	return fitView{
		Figures: drawn(
			newFigure("Infit", "Well above 1, outcomes are erratic."+l.dotsHint(), against("infit", 1, "perfect fit", 0.5, 1.5)),
			newFigure("Discrimination", "Near 0, strong students do no better than weak ones."+l.dotsHint(), against("discrimination", 0, "ability does not help", 2)),
		),
		LeastStudents: l.leastStudents,
		Worst: newGrid(l.misfits, l.nameField(), show(t, "students", "Students"), l.difficultyField(),
			show(t, "infit", "Infit"), show(t, "outfit", "Outfit"), show(t, "discrimination", "Discrimination")),
	}
}
