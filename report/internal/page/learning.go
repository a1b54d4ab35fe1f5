package page

import (
	"html/template"
	"slices"
	"strconv"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type learningView struct {
	Verdicts []verdictCount
	// Pooled are the open findings on several concepts at once.
	Pooled        []*entry
	Leading, Rest []curve
	// Legend serves all the curves.
	Legend            []chart.Key
	Charted, Concepts int
	Table             grid
}

// verdict is how the page puts a verdict on a concept. Tone is the class of its badge.
type verdict struct{ Tone, Meaning string }

var verdicts = map[schema.LearningVerdict]verdict{
	schema.NotLearnt:      {"high", "Practice brings little or no gain."},
	schema.StillHard:      {"high", "Success stays low, whether or not it rises."},
	schema.FlatOrHarder:   {"doubt", "Success does not rise, but later tasks may be harder."},
	schema.AlreadyKnown:   {"known", "Nearly all succeed from the start."},
	schema.Unclear:        {"", "The error is too large to tell."},
	schema.LearntOrEasier: {"", "Success rises, but later tasks are easier."},
	schema.Learnt:         {"met", "Success rises beyond chance."},
	schema.TooLittleData:  {"", "Too few students practised for long enough."},
}

type verdictCount struct {
	verdict
	Name     schema.LearningVerdict
	Concepts int
}

// curve is one concept's small chart with its figures.
type curve struct {
	verdict
	Anchor, Title string
	Concept       namedRow
	SVG           template.HTML
	Facts         []fact
	// Entry holds its open findings, or is nil.
	Entry *entry
}

// slopePlaces is one more than other logits have, since a slope is the gain from a single opportunity.
const slopePlaces = 3

func learning(s *source) learningView {
	l, points := &s.concepts, groupBy(s.table(schema.LearningCurvesTable), schema.Concept)
	view := learningView{Verdicts: verdictCounts(l.table), Charted: len(l.charted), Concepts: l.table.Rows(), Table: conceptGrid(l)}
	view.Pooled = s.findings.on(schema.AboutConcepts)
	// All curves get the same axes, so that their slopes can be compared.
	_, longest := span(points.table.Of(schema.Opportunity).Floats())
	var curves []curve
	for _, concept := range table.Map(l.charted, l.table.Row) {
		c := curveChart(concept, points, int(longest))
		for _, key := range c.Legend() {
			if !slices.Contains(view.Legend, key) {
				view.Legend = append(view.Legend, key)
			}
		}
		curves = append(curves, curve{
			Anchor: l.anchor(concept.Index), Title: conceptTitle(concept), verdict: verdicts[schema.ConceptVerdict.At(concept)], Concept: namedRow(concept),
			SVG: template.HTML(c.SVG("Success by opportunity: " + schema.Concept.At(concept))), Facts: conceptFacts(concept), Entry: l.open[concept.Index],
		})
	}
	view.Leading, view.Rest = fold(curves)
	return view
}

// conceptTitle keeps a bare number from being read as a figure.
func conceptTitle(concept table.Row) string {
	name := schema.Concept.At(concept)
	if _, err := strconv.Atoi(name); err == nil {
		return labelled("Concept", name)
	}
	return name
}

// verdictCounts lists the verdicts that occur, from the worst.
func verdictCounts(concepts *table.Table) (counts []verdictCount) {
	byVerdict := groupBy(concepts, schema.ConceptVerdict)
	for _, name := range schema.LearningVerdicts() {
		if rows := byVerdict.rows[string(name)]; rows != nil {
			counts = append(counts, verdictCount{verdicts[name], name, len(rows)})
		}
	}
	return counts
}

// curveChart sets a concept's success against the model's. Past the last opportunity that enough students reached, the
// dots are pale and the model's curve ends.
func curveChart(concept table.Row, points grouping, longest int) chart.Chart {
	model := chart.Line{Name: "the model, had all students gone on", Ink: chart.Dark, Thin: true}
	observed, few := chart.Dots{Name: "observed", Ink: chart.Blue}, chart.Dots{Name: "observed on too few", Ink: chart.Pale}
	for _, point := range table.Map(points.rows[schema.Concept.At(concept)], points.table.Row) {
		dots, x := &few, point.Float(schema.Opportunity)
		if schema.Opportunity.At(point) <= schema.LastOpportunity.At(concept) {
			dots = &observed
			model.X, model.Y = append(model.X, x), append(model.Y, schema.ExpectedRatio.At(point))
		}
		dots.X, dots.Y = append(dots.X, x), append(dots.Y, schema.SuccessRatio.At(point))
		dots.Radii, dots.Counts = append(dots.Radii, dotRadius(point.Float(schema.Students), concept.Float(schema.Students))), append(dots.Counts, point.Float(schema.Students))
	}
	layers := []chart.Layer{observed, few, model}
	if longest > mostPoints {
		layers = []chart.Layer{chart.Line{Name: "observed", Ink: chart.Sky, Thin: true, X: observed.X, Y: observed.Y, Counts: observed.Counts}, model}
	}
	return chart.Chart{Height: smallChart, X: opportunityAxis(longest), Y: shareAxis(""), Layers: layers}
}

// opportunityAxis begins at 1, where a count's own axis would begin at 0.
func opportunityAxis(longest int) chart.Axis {
	const mostLabels, roundStep = 4, 5
	axis := chart.Axis{Title: "opportunity", Include: []float64{0.5, float64(longest)}, Ticks: []chart.Tick{{Value: 1, Label: "1"}}}
	step := 1
	if longest > roundStep {
		step = roundStep * ((longest-1)/(roundStep*mostLabels) + 1)
	}
	for at := max(step, 2); at <= longest; at += step {
		axis.Ticks = append(axis.Ticks, chart.Tick{Value: float64(at), Label: formatCount(at)})
	}
	return axis
}

func conceptFacts(concept table.Row) (list []fact) {
	slope := func(label string, key, se table.Key[float64]) {
		if concept.Has(key) {
			list = append(list, fact{label, formatDecimal(key.At(concept), slopePlaces) + " ± " + formatDecimal(se.At(concept), slopePlaces)})
		}
	}
	add := func(label, before string, key table.AnyKey, after string) {
		if concept.Has(key) {
			list = append(list, fact{label, before + formatCell(concept, key) + after})
		}
	}
	if concept.Has(schema.StartRatio) && schema.ConceptVerdict.At(concept) != schema.TooLittleData {
		course := "stays at "
		if start := formatCell(concept, schema.StartRatio); start != formatCell(concept, schema.EndRatio) {
			course = start + " to "
		}
		add("Success on the line", course, schema.EndRatio, "")
	}
	add("Start", "", schema.Intercept, " ± "+formatCell(concept, schema.InterceptSE))
	slope("Slope", schema.Slope, schema.SlopeSE)
	slope("Slope at the same task", schema.SameTaskSlope, schema.SameTaskSlopeSE)
	add("Half reach mastery", "by opportunity ", schema.ToMastery, "")
	add("After mastery", "", schema.AfterMasteryShare, " of the practice")
	add("Wheel-spinning", "", schema.WheelSpinningShare, " of students")
	return list
}

func conceptGrid(l *conceptList) grid {
	t := l.table
	slope := func(key, se table.AnyKey, sub string) field {
		return show(t, key, "Slope").sub(sub).decimals(slopePlaces).plusMinus(t.Of(se), slopePlaces)
	}
	g := newGrid(l.listed, l.nameField(), show(t, schema.ConceptVerdict, "Verdict"),
		show(t, schema.StartRatio, "Success").sub("start"), show(t, schema.EndRatio, "Success").sub("end"),
		slope(schema.Slope, schema.SlopeSE, "logits"), slope(schema.SameTaskSlope, schema.SameTaskSlopeSE, "same task"),
		show(t, schema.ToMastery, "Mastery").sub("opportunities"), show(t, schema.AfterMasteryShare, "After mastery").sub("of practice"),
		show(t, schema.WheelSpinningShare, "Spinning").sub("of students"), show(t, schema.Students, "Students"), show(t, schema.Attempts, "Attempts"),
	).outOf(t.Rows(), "concept", t).sortable()
	g.anchor = l.rowAnchor
	return g
}
