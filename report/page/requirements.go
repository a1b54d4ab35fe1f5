package page

import (
	"html/template"
	"strings"

	"example.com/pipeline/report/chart"
)

const mostBreaking = 5

type requirementsView struct {
	Dated  bool
	Judged []requirement
	// Unmeasurable are those whose inputs the log lacks.
	Unmeasurable []record
}

type requirement struct {
	Row      record
	Class    string
	Trend    template.HTML
	Breaking []breakingTask
}

type breakingTask struct {
	Row  record
	Link string
}

func requirements(s *source) requirementsView {
	t := s.table("requirements")
	weeks, breaking := groupBy(s.table("requirement_weeks"), "requirement"), groupBy(s.table("requirement_tasks"), "requirement")
	view := requirementsView{Dated: s.summary.Has("as_of")}
	for _, row := range records(t, allRows(t)) {
		if row.Text("verdict") == "not measurable" {
			view.Unmeasurable = append(view.Unmeasurable, row)
			continue
		}
		name := row.Text("requirement")
		r := requirement{Row: row, Class: strings.ReplaceAll(row.Text("verdict"), " ", "-")}
		x, y := weeks.floats(name, "week"), weeks.floats(name, "measured")
		r.Trend = template.HTML(chart.Chart{Height: 110, X: dateAxis, Y: shareAxis(""), Layers: []chart.Layer{
			chart.Rule{Ink: chart.Grey, At: row.Float("target")},
			chart.Line{Ink: chart.Sky, Thin: true, X: x, Y: y}, weighed("", x, y, weeks.floats(name, "cases")),
		}}.SVG(name + " by week, with its target"))
		for _, task := range records(breaking.table, first(breaking.rows[name], mostBreaking)) {
			r.Breaking = append(r.Breaking, breakingTask{task, s.tasks.link(s.tasks.byID[task.Text("task")])})
		}
		view.Judged = append(view.Judged, r)
	}
	return view
}
