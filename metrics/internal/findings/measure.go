package findings

import (
	"math"

	"example.com/pipeline/table"
)

// measure is something about a task that can change: its success or its time.
type measure struct {
	name string
	// least is the smallest change worth reporting, and worse the sign of a change for the worse.
	least, worse float64
	// bearsOnDifficulty is whether a change in it accounts for the task's difficulty.
	bearsOnDifficulty bool
	// noise is the variance of a residual of weight 1.
	noise   float64
	windows func(task int) *[2]residuals
	// observe gives an attempt's value, or NaN if it does not count.
	observe func(attempt int) float64
	// shift is the change from the earlier window to the recent one, allowing for who attempted the task.
	shift func(task int) reading
	// scale takes a mean to the scale of shifts.
	scale func(mean float64) float64
	// show and showShift put a mean and a shift into words.
	show, showShift func(float64) string
}

func (s *survey) successMeasure() measure {
	windows := func(task int) *[2]residuals { return &s.byTask[task].success }
	solves := func(r residuals) proportion { return proportion{r.observed, r.n, logit((r.observed - r.sum) / r.n)} }
	return measure{
		name: "first-try success", least: s.MinGap, worse: -1, bearsOnDifficulty: true, noise: 1, windows: windows,
		observe: func(attempt int) float64 {
			if !s.attempts.IsFirstTry(attempt) {
				return math.NaN()
			}
			return float64(s.attempts.Solved[attempt])
		},
		shift: func(task int) reading {
			return s.withSecondTries(oddsGap(task, solves(windows(task)[recent]), solves(windows(task)[earlier])))
		},
		scale: logit, show: percent, showShift: func(shift float64) string { return harderBy(-shift) },
	}
}

// withSecondTries pools a shift in first tries with that in second tries, as two strata. A task that has become harder
// has many of those, and each student still counts once in a stratum.
func (s *survey) withSecondTries(first reading) reading {
	var solves [2]proportion
	for window, tries := range s.byTask[first.task].second {
		if tries.Attempts == 0 {
			return first
		}
		solves[window] = proportionOf(tries.Outcomes, logit(tries.expected/float64(tries.Attempts)))
	}
	second := oddsGap(first.task, solves[recent], solves[earlier])
	share := first.variance / (first.variance + second.variance)
	return reading{first.task, first.value + share*(second.value-first.value), first.variance * (1 - share)}
}

func (s *survey) timeMeasure() measure {
	windows := func(task int) *[2]residuals { return &s.byTask[task].time }
	noise := s.timeNoise()
	return measure{
		name: "the typical solving time", least: math.Log(s.ChangeRatio), worse: 1, noise: noise, windows: windows,
		observe: func(attempt int) float64 {
			if s.attempts.Solved[attempt] == passed && s.isTimedTry(attempt) {
				return s.logTimeOf(attempt)
			}
			return math.NaN()
		},
		shift: func(task int) reading {
			now, before := windows(task)[recent], windows(task)[earlier]
			return reading{task, now.sum/now.n - before.sum/before.n, s.byTask[task].timeVariance(noise) * (1/now.n + 1/before.n)}
		},
		scale: func(logTime float64) float64 { return logTime },
		show:  func(logTime float64) string { return table.FormatDuration(math.Exp(logTime)) }, showShift: slowerBy,
	}
}
