package page

import (
	"html/template"
	"strings"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table/schema"
)

type requirementsView struct {
	Dated, Term bool
	// LacksTarget is whether any of the measured requirements has none.
	LacksTarget bool
	Measured    []requirement
	// Unmeasurable are those whose inputs the log lacks.
	Unmeasurable []namedRow
}

type requirement struct {
	Row      namedRow
	Class    string
	Trend    template.HTML
	Breaking []breakingTask
}

type breakingTask struct {
	Row  namedRow
	Link string
}

func requirements(s *source) requirementsView {
	t := s.table(schema.RequirementsTable)
	weeks, breaking := groupBy(s.table(schema.RequirementWeeksTable), schema.Requirement), shortlist.Breaking(s.table(schema.RequirementTasksTable))
	view := requirementsView{Dated: s.summary.Has(schema.AsOf), Term: schema.IsTerm(s.report.Tables)}
	for _, row := range t.All() {
		if schema.Verdict.At(row) == schema.NotMeasurable {
			view.Unmeasurable = append(view.Unmeasurable, namedRow(row))
			continue
		}
		name := schema.Requirement.At(row)
		r := requirement{Row: namedRow(row), Class: strings.ReplaceAll(string(schema.Verdict.At(row)), " ", "-")}
		x, y := weeks.floats(name, schema.Week), weeks.floats(name, schema.Measured)
		r.Trend = template.HTML(chart.Chart{Height: 110, X: dateAxis, Y: shareAxis(""), Layers: []chart.Layer{
			chart.Rule{Ink: chart.Grey, At: row.Float(schema.Target)},
			chart.Line{Ink: chart.Sky, Thin: true, X: x, Y: y}, weighed("", x, y, weeks.floats(name, schema.Cases)),
		}}.SVG(name + " by week"))
		for _, task := range breaking[name] {
			r.Breaking = append(r.Breaking, breakingTask{namedRow(task), s.tasks.link(s.tasks.byID[schema.Task.At(task)])})
		}
		view.Measured, view.LacksTarget = append(view.Measured, r), view.LacksTarget || !row.Has(schema.Target)
	}
	return view
}
