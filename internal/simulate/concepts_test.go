package simulate

import (
	"testing"

	"example.com/pipeline/estimate"
)

func TestTheMasterySelectionDrillsOnlyTheOverPractisedConcept(t *testing.T) {
	log, truth := generate(t, func(o *Options) { o.Attempts, o.Faults = 10_000, []string{OverPractised, NoLearning} })
	learning, err := estimate.FitLearning(t.Context(), log, estimate.DefaultSettings(), 1)
	check(t, err)
	if len(learning.Curves) != len(truth.Concepts) {
		t.Fatalf("%d of %d concepts are practised", len(learning.Curves), len(truth.Concepts))
	}
	for _, c := range learning.Curves {
		if isDrilled := c.Concept == truth.Faults[0].Concept; (c.AfterMastery > 0) != isDrilled {
			t.Errorf("%s has %d opportunities after mastery", c.Concept, c.AfterMastery)
		}
	}
	for _, c := range truth.Concepts {
		if (c.Rate == 0) != (c.Name == truth.Faults[1].Concept) {
			t.Errorf("%s has the rate %.2f", c.Name, c.Rate)
		}
	}
}
