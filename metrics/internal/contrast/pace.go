package contrast

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/logarithm"
	"example.com/pipeline/internal/rowset"
)

// Times is the solving times that count: those of first tries that were solved, and not idle.
type Times struct {
	seconds []float32
	// Counted marks them. Timed marks all attempts but the idle ones and those of 0 seconds, which mostly stand for an unknown time.
	Counted, Timed rowset.Set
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

// NewTimes finds each task's mean log time, and each student's pace.
func NewTimes(a *history.Values, students, tasks int, idleSeconds float64) *Times {
	t := &Times{seconds: a.Time, Timed: rowset.Between(a.Time, 0, float32(idleSeconds))}
	t.Counted = t.Timed.And(a.FirstTries()).And(rowset.Flagged(a.Solved))
	usual, solves, paces, who, what := make([]float64, tasks), make([]float64, tasks), make([]Pace, students), a.Student, a.Task
	for i := range t.Counted.All() {
		logTime, pace := t.Log(i), &paces[who[i]]
		usual[what[i]] += logTime
		solves[what[i]]++
		pace.Slowness += logTime
		pace.Solves++
	}
	for task, n := range solves {
		usual[task] /= max(1, n)
	}
	for i := range t.Counted.All() {
		paces[who[i]].Slowness -= usual[what[i]]
	}
	t.Usual, t.Solves, t.paces = usual, solves, paces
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

// Log is the log of a timed attempt's seconds.
func (t *Times) Log(attempt int) float64 { return logarithm.Of(float64(t.seconds[attempt])) }

// PaceWithout is how much slower than others a student is, leaving out their solve of a task in logTime.
func (t *Times) PaceWithout(student, task int32, logTime float64) float64 {
	all := t.paces[student]
	return (all.Slowness - logTime + t.Usual[task]) / (all.Solves - 1 + averageSolves)
}
