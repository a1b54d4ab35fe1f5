package contrast

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/logcache"
)

// Times is the solving times that count: those of first tries that were solved, and not idle.
type Times struct {
	attempts *history.Values
	idle     float32
	// Usual is the mean log time, by task, of so many Solves.
	Usual, Solves []float64
	paces         []Pace
}

// Pace sums how far the log times of some of a student's solves lie above their tasks' means.
type Pace struct{ Slowness, Solves float64 }

// Students' paces vary about a third as much as single times do, so a pace is shrunk as if by three average solves.
const averageSolves = 3

// Shrunk is the estimate of the pace, and the part of it that comes from the solves.
func (p Pace) Shrunk() (pace, reliability float64) {
	return p.Slowness / (p.Solves + averageSolves), p.Solves / (p.Solves + averageSolves)
}

// NewTimes finds each task's mean log time, and each student's pace. The sums are weighted by the outcome,
// since a branch on it can't be predicted.
func NewTimes(a *history.Values, students, tasks int, idleSeconds float64) *Times {
	t := &Times{attempts: a, idle: float32(idleSeconds), Usual: make([]float64, tasks), Solves: make([]float64, tasks), paces: make([]Pace, students)}
	for i := range a.Time {
		if t.isTimedTry(i) {
			solved, logTime, pace := float64(a.Solved[i]), t.Log(i), &t.paces[a.Student[i]]
			t.Usual[a.Task[i]] += solved * logTime
			t.Solves[a.Task[i]] += solved
			pace.Slowness += solved * logTime
			pace.Solves += solved
		}
	}
	for task, n := range t.Solves {
		t.Usual[task] /= max(1, n)
	}
	for i := range a.Time {
		if t.isTimedTry(i) {
			t.paces[a.Student[i]].Slowness -= float64(a.Solved[i]) * t.Usual[a.Task[i]]
		}
	}
	return t
}

// Within draws each student's pace towards their cohort's, and not towards everyone's.
func (t Times) Within(cohorts Cohorts) *Times {
	t.paces = slices.Clone(t.paces)
	means := cohorts.means(func(student int) (float64, float64) { return t.paces[student].Shrunk() })
	for student, cohort := range cohorts.Of {
		t.paces[student].Slowness += averageSolves * means[cohort]
	}
	return &t
}

// IsTimed is false of an idle attempt, and of 0 seconds, which mostly stand for an unknown time.
func (t *Times) IsTimed(attempt int) bool {
	return t.attempts.Time[attempt] > 0 && t.attempts.Time[attempt] <= t.idle
}

func (t *Times) isTimedTry(attempt int) bool {
	return t.attempts.IsFirstTry(attempt) && t.IsTimed(attempt)
}

// Counts reports whether an attempt's time does.
func (t *Times) Counts(attempt int) bool {
	return t.attempts.Time != nil && t.attempts.Solved[attempt] == 1 && t.isTimedTry(attempt)
}

// Log is the log of an attempt's seconds.
func (t *Times) Log(attempt int) float64 { return logcache.Log(float64(t.attempts.Time[attempt])) }

// PaceWithout is how much slower than others an attempt's student is, by their other solves.
func (t *Times) PaceWithout(attempt int, logTime float64) float64 {
	all := t.paces[t.attempts.Student[attempt]]
	return (all.Slowness - logTime + t.Usual[t.attempts.Task[attempt]]) / (all.Solves - 1 + averageSolves)
}
