package estimate_test

import (
	"math"
	"testing"

	"example.com/pipeline/estimate"
)

func TestTheTimedRuleRunsOnlyWithADeadline(t *testing.T) {
	settings := estimate.DefaultSettings()
	without := len(estimate.ModelsFor(settings))
	settings.DeadlineSeconds = 20
	if with := estimate.ModelsFor(settings); without != len(estimate.Models()) || with[without].Name != "maths-garden-timed" {
		t.Errorf("%d updaters without a deadline, and %d with one", without, len(with))
	}
}

func TestTheTimedRuleStakesTheTimeLeft(t *testing.T) {
	settings := estimate.DefaultSettings()
	settings.DeadlineSeconds, settings.MathsGardenTimed = 20, estimate.Rates{StudentRate: 1, TaskRate: 1, Bound: 8}
	expected := 1/math.Tanh(1) - 1
	for _, c := range []struct {
		solved   uint8
		seconds  float32
		residual float64
	}{
		{1, 5, 0.75 - expected}, {0, 5, -0.75 - expected}, {1, 25, -expected}, {0, 25, -expected}, {1, float32(math.NaN()), 1 - logistic(1)},
	} {
		updater := estimate.MathsGardenTimed().Resume(estimate.Ratings{Ability: []float64{1}, Difficulty: []float64{0}}, settings)
		updater.Update(estimate.Attempts{Student: []int32{0}, Task: []int32{0}, Solved: []uint8{c.solved}, Time: []float32{c.seconds}}, 1, nil)
		if !near(updater.Ability(0), 1+c.residual, 1e-9) || !near(updater.Difficulty(0), -c.residual, 1e-9) {
			t.Errorf("%+v leaves ability %v and difficulty %v", c, updater.Ability(0), updater.Difficulty(0))
		}
	}
}
