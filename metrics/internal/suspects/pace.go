package suspects

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// gaps gives the time since each attempt's student began the previous one.
func gaps(a *history.Values, students int) []float32 {
	gaps, latest := make([]float32, len(a.Start)), slices.Repeat([]arrow.Timestamp{history.NoInstant}, students)
	for i, start := range a.Start {
		if previous := latest[a.Student[i]]; previous != history.NoInstant {
			gaps[i] = float32(start-previous) / 1e6
		}
		latest[a.Student[i]] = start
	}
	return gaps
}

// rapidLimits gives each task's longest rapid guess, by the normative threshold of Wise and Ma: a tenth of the usual time, up to
// 10 seconds. It is 0 where too few have solved the task to tell.
func rapidLimits(times *contrast.Times) []float32 {
	const rapidShare, longestRapid, leastSolves = 0.1, 10, 5
	limits := make([]float32, len(times.Usual))
	for task, solves := range times.Solves {
		if solves >= leastSolves {
			limits[task] = float32(min(rapidShare*math.Exp(times.Usual[task]), longestRapid))
		}
	}
	return limits
}
