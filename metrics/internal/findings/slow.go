package findings

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// findSlow looks for tasks that take much longer than the rest of their level, allowing for each student's pace.
func findSlow(s *survey, known explained) []finding {
	noise, least := s.timeNoise(), math.Log(s.SlowRatio)
	read := func(task int) reading { return s.logTime(task, noise) }
	perLogit := s.timePerLogit(read)
	var findings []finding
	for _, o := range s.outliers(known, read, least, oneSided) {
		f := s.about(o.task)
		// A hard task takes longer, and that is one fault.
		f.covered = o.value-perLogit*max(0, known.harderBy[o.task]) < least
		f.severity = graded(o.value, least)
		typical, solves := s.typicalTime(o.task)
		usual, _ := s.typicalTime(o.others...)
		f.sureness = o.sureness
		f.claimLess(usual*visibleRatio, typical)
		f.named, f.peers = o.named, Peers{Time: usual}
		f.evidence = fmt.Sprintf("A solve typically takes %s (%s, idle ones aside), against %s on %s: %s, allowing for who tried it.",
			table.FormatDuration(typical), plural(solves, "solve"), table.FormatDuration(usual), o.against, slowerBy(o.gap))
		f.action = "Shorten it or split it in two; if the length is meant, keep it for the end of the level."
		if s.Tasks[o.task].Phase == history.None && s.Unordered {
			f.action = "Shorten it or split it in two; if the length is meant, acknowledge this finding."
		} else if s.Tasks[o.task].Phase != history.None && s.betterPhase(o.task, 1) == history.None {
			f.action = "Shorten it or split it in two; if the level is meant to end on a long task, acknowledge this finding."
		}
		findings = append(findings, f)
	}
	return findings
}

// logTime is the mean log time that a student of average pace takes; NaN with too few solves.
func (s *survey) logTime(task int, noise float64) reading {
	t := &s.byTask[task]
	n := t.time[earlier].n + t.time[recent].n
	if n < s.minSubset() {
		return reading{task: task, value: math.NaN()}
	}
	return reading{task, (t.time[earlier].sum + t.time[recent].sum) / n, t.timeVariance(noise) / n}
}

// typicalTime is the mean over some tasks of their geometric mean times.
func (s *survey) typicalTime(tasks ...int) (seconds float64, solves int) {
	logTime := 0.0
	for _, task := range tasks {
		times := s.byTask[task].time
		n := times[earlier].n + times[recent].n
		logTime += (times[earlier].observed + times[recent].observed) / n
		solves += int(n)
	}
	return math.Exp(logTime / float64(len(tasks))), solves
}

// timeNoise is the variance of log times on the median task.
func (s *survey) timeNoise() float64 {
	var variances []float64
	for _, task := range s.tested {
		if times := s.byTask[task].time; times[earlier].n+times[recent].n > 2 {
			variances = append(variances, (times[earlier].scatter()+times[recent].scatter())/(times[earlier].n+times[recent].n-1))
		}
	}
	return median(variances)
}

// timeVariance is the variance of a task's log times, drawn towards the usual one so that a few solves can't understate it.
func (t *sums) timeVariance(noise float64) float64 {
	const usualSolves = 20
	return (t.time[earlier].scatter() + t.time[recent].scatter() + usualSolves*noise) / (t.time[earlier].n + t.time[recent].n + usualSolves)
}

// timePerLogit is how log time rises with difficulty over all tasks.
func (s *survey) timePerLogit(read func(int) reading) float64 {
	times := filter(table.Map(s.tested, read), func(r reading) bool { return !math.IsNaN(r.value) })
	if len(times) < 3 {
		return 0
	}
	difficulties := table.Map(times, func(r reading) float64 { return s.calibration.Difficulty[r.task] })
	_, slope := stat.LinearRegression(difficulties, table.Map(times, valueOf), nil, false)
	return max(0, slope)
}
