package findings

import (
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table"
)

const (
	// widespreadSpinning is the share from which pooled concepts are reported, having no others to stand out from. Beck and Gong
	// found up to 38% over whole systems.
	widespreadSpinning = 0.4
	// severeSpinning is more than an even chance at every opportunity would give, which is 49%.
	severeSpinning = 0.6
	// spinningCorrelation is about that between a student's spinning on one concept and on another.
	spinningCorrelation = 0.2
)

func spinningOn(c *curves.Concept) int { return c.Spinning }

func decidedOn(c *curves.Concept) int { return c.Decided }

// findWheelSpinning looks for concepts that many students practise at length without mastering them.
func findWheelSpinning(s *survey, known explained) []finding {
	if s.curves.IsAdaptive { // such a system keeps everyone from a run of successes, by design
		return nil
	}
	eligible := concepts(table.Filter(s.curves.Concepts, func(c *curves.Concept) bool { return c.Decided > 0 && !c.IsTied() }))
	allSpinning, allDecided := eligible.sum(spinningOn), eligible.sum(decidedOn)
	// elsewhere is NaN where the pool is all that there is.
	elsewhere := func(pool concepts) float64 {
		return float64(allSpinning-pool.sum(spinningOn)) / float64(allDecided-pool.sum(decidedOn))
	}
	return s.testConcepts(conceptTest{
		eligible: eligible,
		passes: func(pool concepts, z float64) bool {
			least := lowerBound(pool.sum(spinningOn), pool.sum(decidedOn), pool.students(), spinningCorrelation, z)
			if len(pool) > 1 || len(eligible) == 1 {
				return least >= max(s.SpinningShare, widespreadSpinning)
			}
			// A concept that nobody learns has many spinners as its symptom.
			if slices.Contains(known.concepts, pool[0]) && pool.spinningShare() < severeSpinning {
				return false
			}
			return pool[0].Decided >= curves.LeastStudents && least >= s.SpinningShare && contrast.Logit(least)-contrast.Logit(elsewhere(pool)) >= s.MinGap
		},
		harm:     func(c *curves.Concept) float64 { return float64(c.Spinning) },
		describe: func(pool concepts) finding { return s.describeSpinning(pool, elsewhere(pool)) },
	})
}

func (pool concepts) spinningShare() float64 {
	return float64(pool.sum(spinningOn)) / float64(pool.sum(decidedOn))
}

func (s *survey) describeSpinning(pool concepts, elsewhere float64) finding {
	spinning, share := pool.sum(spinningOn), pool.spinningShare()
	evidence := fmt.Sprintf("%s had %d opportunities without three successes in a row: %s of those who mastered it or got that far",
		plural(spinning, "student"), estimate.SpinningAfter, percent(share))
	if len(pool) > 1 {
		evidence = fmt.Sprintf("In %s, a student had %d opportunities without three successes in a row in %s of %s cases, or %s",
			pool.name(), estimate.SpinningAfter, count(spinning), count(pool.sum(decidedOn)), percent(share))
	}
	if !math.IsNaN(elsewhere) {
		evidence += ", against " + percent(elsewhere) + " in the other concepts"
	}
	return finding{
		severity: graded(share, severeSpinning/2), students: spinning, evidence: evidence + ".",
		action: "More of the same will not help them: after a few failures, offer an easier step, a worked example or a teacher. " +
			"Check that they have the prerequisites.",
	}
}
