package suspects

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// secondsOf gives each attempt's time or, in a log with only a clock, the time since the student's previous attempt. It is nil
// where the log has neither.
func secondsOf(log *history.Log, students int) []float32 {
	a := log.Attempts.Values()
	if a.Time != nil || a.Start == nil || !log.HasClock {
		return a.Time
	}
	gaps, latest := make([]float32, len(a.Start)), slices.Repeat([]arrow.Timestamp{history.NoInstant}, students)
	for i, start := range a.Start {
		if previous := latest[a.Student[i]]; previous != history.NoInstant {
			gaps[i] = float32(start-previous) / 1e6
		}
		latest[a.Student[i]] = start
	}
	return gaps
}

// A float32's bits rise with its logarithm, to within 6% of the value, and cost nothing to take.
const bitsInADoubling = 1 << 23

func roughLog(seconds float32) int64 { return int64(math.Float32bits(seconds)) }

// usual is how long a task takes. It rests on the first tries that were solved, so that no account counts twice.
type usual struct {
	roughLog int64
	// rapid is the longest time of a rapid guess, and 0 where too few have solved the task to tell.
	rapid float32
}

// clock has the attempts' times.
type clock struct {
	seconds []float32
	idle    float32
}

// counts is false of an idle attempt, and of 0 seconds, which mostly stand for an unknown time.
func (c clock) counts(seconds float32) bool { return seconds > 0 && seconds <= c.idle }

// usualTimes sets the rapid guesses' limit by the normative threshold of Wise and Ma: a tenth of the usual time, up to 10 seconds.
func (c clock) usualTimes(a *history.Values, tasks int) []usual {
	const rapidShare, longestRapid, leastSolves = 0.1, 10, 5
	byTask, solves := make([]usual, tasks), make([]int64, tasks)
	for i, seconds := range c.seconds {
		if c.counts(seconds) {
			weight := int64(a.Solved[i] & a.Tries[i] & history.FirstTry) // a branch on the outcome can't be predicted
			byTask[a.Task[i]].roughLog += weight * roughLog(seconds)
			solves[a.Task[i]] += weight
		}
	}
	for task, n := range solves {
		if n >= leastSolves {
			mean := byTask[task].roughLog / n
			byTask[task] = usual{mean, min(rapidShare*math.Float32frombits(uint32(mean)), longestRapid)}
		}
	}
	return byTask
}
