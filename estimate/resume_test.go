package estimate_test

import (
	"math"
	"testing"

	"example.com/pipeline/estimate"
)

func TestAResumedUpdaterGoesOnAsIfItHadNeverStopped(t *testing.T) {
	b, settings := drawn(1, 4000, 60, 12), estimate.DefaultSettings()
	settings.DeadlineSeconds = 200
	const stop = 3900
	rest := estimate.Attempts{Student: b.Student[stop:], Task: b.Task[stop:], Solved: b.Solved[stop:], Time: b.Time[stop:], Tries: b.responses().Tries()[stop:]}
	// The last two hand on their ratings and counts, but not their open pairs or their retries' ratings.
	for name, tolerance := range map[string]float64{"maths-garden": 0, "maths-garden-adaptive": 0, "maths-garden-timed": 0, "prowise": 0.1, "recent-form": 0.05} {
		for _, model := range estimate.ModelsFor(settings) {
			if model.Name != name {
				continue
			}
			want := must(estimate.Replay(t.Context(), model, b.responses(), settings))
			known := must(estimate.Replay(t.Context(), model, must(estimate.NewResponses(b.firstColumns(stop))), settings)).Ratings
			gapFrom := func(known estimate.Ratings) (gap float64) {
				updater := model.Resume(known, settings)
				updater.Update(rest, 1, nil)
				for student, ability := range want.Ability {
					gap += math.Abs(updater.Ability(int32(student))-ability) / 60
				}
				for task, difficulty := range want.Difficulty {
					gap += math.Abs(updater.Difficulty(int32(task))-difficulty) / 12
				}
				return gap
			}
			with, without := gapFrom(known), gapFrom(estimate.Ratings{Ability: known.Ability, Difficulty: known.Difficulty})
			if !(with <= tolerance) || name != "maths-garden" && without < 0.2 {
				t.Errorf("%s ends %.3f away with its counts, and %.3f without", name, with, without)
			}
		}
	}
}

func TestAResumedProwiseStartsNewcomersAtTheMean(t *testing.T) {
	known := estimate.Ratings{Ability: []float64{1, 2, math.NaN()}, StudentCount: []float64{5, 5, math.NaN()}}
	if got := estimate.Prowise().Resume(known, estimate.DefaultSettings()).Ability(2); got != 1.5 {
		t.Errorf("a newcomer has %v", got)
	}
}
