package findings

import (
	"fmt"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table/schema"
)

const (
	// Practice is worth cutting where this share of it is spare, and leastSpare opportunities of each student who has any.
	leastSpareShare, leastSpare = 0.5, 5
	// responseCorrelation is about that between two outcomes of a student who seldom fails.
	responseCorrelation = 0.05
	// masteredMargin is how far under the least success after mastery the truth may lie, for all that the sample shows.
	masteredMargin = 0.1
	// largeSpareShare of all practice makes a finding severe.
	largeSpareShare = 0.1
)

// findOverPractised looks for concepts that students go on practising when they have mastered them and hardly ever fail.
func findOverPractised(s *survey, _ explained) []finding {
	return s.testConcepts(conceptTest{
		eligible: s.curves.Concepts,
		passes: func(pool concepts, z float64) bool {
			spare, least := pool.spare(), s.leastMasteredSuccess(pool)
			return float64(spare.Opportunities) >= leastSpareShare*float64(pool.sum(opportunitiesOf)) &&
				spare.Opportunities >= leastSpare*spare.Students && float64(spare.Solved) >= least*float64(spare.Opportunities) &&
				lowerBound(spare.Solved, spare.Opportunities, min(spare.Students, pool.students()), responseCorrelation, z) >= least-masteredMargin
		},
		harm:     func(c *curves.Concept) float64 { return c.Spare.Seconds + c.Spare.Share },
		describe: s.describeOverPractised,
	})
}

// leastMasteredSuccess allows twice the errors where students know the concepts from the start, and so only slip.
func (s *survey) leastMasteredSuccess(pool concepts) float64 {
	if slices.ContainsFunc(pool, func(c *curves.Concept) bool { return !c.IsKnown() }) {
		return s.MasteredSuccess
	}
	return 1 - 2*(1-s.MasteredSuccess)
}

func opportunitiesOf(c *curves.Concept) int { return c.Opportunities }

func (pool concepts) spare() (sum estimate.SparePractice) {
	for _, c := range pool {
		sum.Students += c.Spare.Students
		sum.Opportunities += c.Spare.Opportunities
		sum.Solved += c.Spare.Solved
		sum.Share += c.Spare.Share
		sum.Seconds += c.Spare.Seconds
	}
	return sum
}

func (s *survey) describeOverPractised(pool concepts) finding {
	spare := pool.spare()
	ofAll := spare.Share / float64(len(s.attempts.Task))
	f := finding{severity: schema.Low, students: spare.Students}
	if ofAll >= largeSpareShare {
		f.severity = graded(ofAll, largeSpareShare)
	}
	saved := fmt.Sprintf("%s, %s of all", plural(int(spare.Share), "attempt"), smallPercent(ofAll))
	if spare.Seconds > 0 {
		saved = hours(spare.Seconds) + " in " + saved
	}
	f.evidence = fmt.Sprintf("Of the practice of %s, %s comes after three successes in a row, with %s errors. Stopping there would save %s.",
		pool.name(), percent(float64(spare.Opportunities)/float64(pool.sum(opportunitiesOf))),
		smallPercent(1-float64(spare.Solved)/float64(spare.Opportunities)), saved)
	f.action = "Move students on once they show mastery, and keep an occasional review. If these are routine steps of longer problems, fill them in."
	return f
}
