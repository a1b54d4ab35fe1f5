package metrics

import (
	"context"
	"math"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const noConcepts = "Neither the attempts nor a catalogue name any concepts."

// fitCurves starts from another fit, which may be empty.
func (e estimator) fitCurves(ctx context.Context, log *history.Log, start *estimate.Learning) (*curves.Set, error) {
	learning, err := start.Refit(ctx, log, e.settings.Models, e.settings.Metrics.TimeCapSeconds)
	if err != nil {
		return nil, err
	}
	return curves.Judge(learning, log.Catalogue, e.settings.Findings.MinSlope), nil
}

// worstConceptsFirst goes by the verdicts, but first takes the concepts with a finding that matters.
func (f *figures) worstConceptsFirst() []*curves.Concept {
	var flagged, others []*curves.Concept
	for _, c := range f.curves.Concepts {
		if f.findings.Concepts[c.Concept] {
			flagged = append(flagged, c)
		} else {
			others = append(others, c)
		}
	}
	return append(flagged, others...)
}

func (f *figures) conceptsTable() *table.Table {
	type concept = *curves.Concept
	rows := f.worstConceptsFirst()
	count := func(key table.Key[int], value func(concept) int) table.Column {
		return key.With(table.Map(rows, value))
	}
	number := func(key table.Key[float64], value func(concept) float64) table.Column {
		return key.With(table.Map(rows, value))
	}
	opportunity := func(key table.Key[int], value func(concept) int) table.Column {
		return key.With(mapWhere(rows, func(c concept) bool { return value(c) > 0 }, value))
	}
	return f.explain(schema.ConceptsTable.New(
		schema.Concept.With(table.Map(rows, func(c concept) string { return c.Concept })),
		count(schema.Tasks.Means("Tasks that were attempted with the concept."), func(c concept) int { return len(c.Tasks) }),
		count(schema.Students.Means("Students who attempted the concept."), func(c concept) int { return c.Students }),
		count(schema.Attempts, func(c concept) int { return c.Attempts }),
		number(schema.Intercept, func(c concept) float64 { return c.Intercept }),
		number(schema.InterceptSE, func(c concept) float64 { return c.InterceptSE }),
		number(schema.Slope, func(c concept) float64 { return c.Slope }),
		number(schema.SlopeSE, func(c concept) float64 { return c.SlopeSE }),
		schema.ConceptVerdict.With(table.Map(rows, func(c concept) schema.LearningVerdict { return c.Verdict })),
		schema.Caveat.With(table.Map(rows, func(c concept) string { return c.Caveat })),
		number(schema.SameTaskSlope, func(c concept) float64 { return c.SameTaskSlope }),
		number(schema.SameTaskSlopeSE, func(c concept) float64 { return c.SameTaskSlopeSE }),
		table.Ratio("order_variety", "Variety of order", "0 where everyone meets the concept's tasks in the same order, and about 1 where the order is random.",
			table.Map(rows, func(c concept) float64 { return c.OrderVariety })),
		number(schema.StartRatio, concept.Start),
		number(schema.EndRatio, concept.End),
		opportunity(schema.LastOpportunity, func(c concept) int { return c.Last }),
		count(schema.Opportunities, func(c concept) int { return c.Opportunities }),
		opportunity(schema.ToMastery, concept.OpportunitiesToMastery),
		number(schema.AfterMasteryShare, func(c concept) float64 { return share(c.AfterMastery, c.Opportunities) }),
		number(schema.AfterMasteryHours, func(c concept) float64 {
			if f.attempts.Time == nil {
				return math.NaN()
			}
			return c.Spare.Seconds / secondsPerHour
		}),
		number(schema.WheelSpinningShare, func(c concept) float64 { return share(c.Spinning, c.Decided) }),
	), noConcepts)
}

func (f *figures) learningCurvesTable() *table.Table {
	var names []string
	var opportunities, students []int
	var observed, expected []float64
	for _, c := range f.worstConceptsFirst() {
		for i, point := range c.Curve {
			if point.Students > 0 {
				names, opportunities, students = append(names, c.Concept), append(opportunities, i+1), append(students, int(point.Students))
				observed, expected = append(observed, share(point.Solved, point.Students)), append(expected, c.Expected[i])
			}
		}
	}
	return f.explain(schema.LearningCurvesTable.New(
		schema.Concept.With(names),
		schema.Opportunity.With(opportunities),
		schema.Students.Means("Students who had this opportunity.").With(students),
		schema.SuccessRatio.Means("The share of them who succeeded. It sags where those who have learnt move on.").With(observed),
		schema.ExpectedRatio.Means("The model's success, had all who began the concept gone on to this opportunity.").With(expected),
	), noConcepts)
}
