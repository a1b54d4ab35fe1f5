package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func TestCurvesShowTheTablesInOrder(t *testing.T) {
	report := reportOn(t, simulated(t, 20_000, 81))
	withConceptFindings(report, nil) // or theirs would come first
	concepts, points := schema.ConceptsTable.In(report.Tables), groupBy(schema.LearningCurvesTable.In(report.Tables), schema.Concept)
	root := checkSound(t, written(t, report))
	curves := root.one(t, "#learning").all("figure")
	if len(curves) != concepts.Rows() || len(curves) < 3 {
		t.Fatalf("%d curves of %d concepts", len(curves), concepts.Rows())
	}
	for _, concept := range concepts.All() {
		name, curve := schema.Concept.At(concept), curves[concept.Index]
		curve.mustSay(t, name, string(schema.ConceptVerdict.At(concept)), schema.Caveat.At(concept),
			formatDecimal(schema.Slope.At(concept), 3)+" ± "+formatDecimal(schema.SlopeSE.At(concept), 3))
		dots, start := curve.all("circle"), points.table.Row(points.rows[name][0])
		if len(dots) != len(points.rows[name]) {
			t.Errorf("%s has %d dots for %d opportunities", name, len(dots), len(points.rows[name]))
		}
		values := curve.all("svg")[0].attribute("data-values")
		for _, want := range []string{fmt.Sprintf(`"values":"%.3g%%|`, 100*schema.SuccessRatio.At(start)), `"counts":"` + formatCell(start, schema.Students) + "|"} {
			if !strings.Contains(values, want) {
				t.Errorf("%s lacks %s in %s", name, want, values)
			}
		}
	}
	root.one(t, "#findings").mustSay(t, fmt.Sprintf("of %d concepts had enough data", concepts.Rows()))
	root.one(t, "#week").mustSay(t, "neither shows nor rules out a gain from practice")
}

func TestTheLineEndsWhereStudentsRunOut(t *testing.T) {
	concept := schema.ConceptsTable.New(schema.Concept.With([]string{"a"}), schema.Students.With([]int{40}), schema.LastOpportunity.With([]int{2})).Row(0)
	points := groupBy(schema.LearningCurvesTable.New(
		schema.Concept.With([]string{"a", "a", "a"}), schema.Opportunity.With([]int{1, 2, 3}), schema.Students.With([]int{40, 20, 1}),
		schema.SuccessRatio.With([]float64{0.5, 0.4, 0}), schema.ExpectedRatio.With([]float64{0.5, 0.6, 0.7}),
	), schema.Concept)
	layers := curveChart(concept, points, 3).Layers
	observed, few, model := layers[0].(chart.Dots), layers[1].(chart.Dots), layers[2].(chart.Line)
	if !slices.Equal(observed.Y, []float64{0.5, 0.4}) || !slices.Equal(few.X, []float64{3}) || !slices.Equal(model.Y, []float64{0.5, 0.6}) {
		t.Errorf("got %v", layers)
	}
	if _, isLine := curveChart(concept, points, 1000).Layers[0].(chart.Line); !isLine {
		t.Error("a thousand opportunities are drawn as dots")
	}
}

func TestOpportunitiesAreLabelledFromOne(t *testing.T) {
	for longest, want := range map[int]string{1: "[1]", 3: "[1 2 3]", 12: "[1 5 10]", 20: "[1 5 10 15 20]", 1000: "[1 250 500 750 1,000]"} {
		if got := fmt.Sprint(table.Map(opportunityAxis(longest).Ticks, func(tick chart.Tick) string { return tick.Label })); got != want {
			t.Errorf("up to %d: got %s, want %s", longest, got, want)
		}
	}
}

func reportWithManyConcepts(t *testing.T) Report {
	log := simulated(t, 30_000, 3000)
	nameConcepts(log, func(task int) string { return "skill-" + strconv.Itoa(task/2) })
	return reportOn(t, log)
}

func TestManyConceptsStaySmall(t *testing.T) {
	report := reportWithManyConcepts(t)
	section := newSection("learning", "", always, learning)
	if err := section.render(newSource(report)); err != nil || len(section.Body) > 600_000 {
		t.Errorf("the section has %d bytes, %v", len(section.Body), err)
	}
	shown := checkSound(t, written(t, report)).one(t, "#learning")
	shown.mustSay(t, "48 of 1,500 concepts", "36 more curves", "1,000 of 1,500 concepts", "tables/concepts.csv")
}

func TestEveryVerdictIsExplained(t *testing.T) {
	for _, name := range schema.LearningVerdicts() {
		if verdicts[name].Meaning == "" {
			t.Errorf("the page has no words for %q", name)
		}
	}
}

// withConceptFindings replaces the findings by two on each concept, and one on several together.
func withConceptFindings(report Report, concepts []string) {
	subjects := slices.Concat(concepts, concepts, []string{""})
	findings := report.Tables.Get("findings")
	*findings = *findingsTable(slices.Repeat([]string{"over-practised - new"}, len(subjects))...)
	about := append(slices.Repeat([]schema.FindingAbout{schema.AboutConcept}, 2*len(concepts)), schema.AboutConcepts)
	for _, column := range []table.Column{schema.Concept.With(subjects), schema.Subject.With(subjects), schema.About.With(about)} {
		findings.Columns[findings.Index(column.Name)] = column
	}
}

func TestFindingsLeadToTheirCurvesAndBack(t *testing.T) {
	report := reportWithManyConcepts(t)
	// The last concepts would have neither a curve nor a row without their findings.
	flagged := schema.Concept.In(schema.ConceptsTable.In(report.Tables)).Texts()[1500-mostCurves-1:]
	withConceptFindings(report, flagged)
	root := checkSound(t, written(t, report))
	entries := root.one(t, "#findings").all("article")
	if len(entries) != len(flagged)+1 {
		t.Fatalf("%d entries for %d concepts and their pool", len(entries), len(flagged))
	}
	target := func(from element) element { return root.one(t, from.one(t, "a").attribute("href")) }
	for _, i := range []int{0, mostCurves - 1} {
		curve := target(entries[i])
		curve.mustSay(t, flagged[i], "Over-practised")
		if curve.Data != "figure" || target(curve) != entries[i] {
			t.Errorf("%s leads to a %s, or that does not lead back", flagged[i], curve.Data)
		}
	}
	if row := target(entries[mostCurves]); row.Data != "tr" || row.all("td")[0].text() != flagged[mostCurves] {
		t.Errorf("a concept beyond the curves leads to %s", row.text())
	}
	target(entries[mostCurves+1]).mustSay(t, "Findings on several concepts")
}
