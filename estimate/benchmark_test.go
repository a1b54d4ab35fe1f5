package estimate_test

import (
	"testing"

	"example.com/pipeline/estimate"
)

// BenchmarkMillion times each step on a million attempts, so that a millisecond reads as a nanosecond an attempt.
func BenchmarkMillion(b *testing.B) {
	book := drawn(1, 1_000_000, 22_000, 2000)
	columns, lastWeek, log := book.columns(), book.firstColumns(980_000), book.responses()
	calibration, tutor := calibrate(b, log), evenTutor(2000, 30)
	run := func(name string, step func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
	run("responses", func() { must(estimate.NewResponses(columns)) })
	run("calibrate", func() { calibrate(b, log) })
	run("refit", func() { must(calibration.Refit(b.Context(), must(estimate.NewResponses(lastWeek)))) })
	run("mastery", func() { must(tutor.Replay(b.Context(), log, nil, estimate.DefaultSettings())) })
	conceptual := drawn(1, 1_000_000, 22_000, 2000).withConcepts(200)
	conceptLog, conceptResponses := conceptual.log(), conceptual.responses()
	run("recent-form with concepts", func() { replay(b, estimate.RecentForm(), conceptResponses) })
	run("standings", func() { must(0, estimate.Standings(b.Context(), conceptLog, func(int32, []estimate.Standing) {})) })
	for _, model := range append(estimate.Models(), estimate.SuccessRatio()) {
		run(model.Name, func() { replay(b, model, log) })
	}
}
