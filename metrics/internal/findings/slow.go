package findings

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// findSlow looks for tasks that take much longer than the rest of their level, allowing for each student's pace.
func findSlow(s *survey, known explained) []finding {
	least, perLogit := math.Log(s.SlowRatio), s.timePerLogit()
	var findings []finding
	for _, o := range s.outliers(known, s.logTime, least, contrast.OneSided) {
		f := s.about(o.task)
		// A hard task takes longer, and that is one fault.
		f.covered = o.Value-perLogit*max(0, known.harderBy[o.task]) < least
		f.severity = graded(o.Value, least)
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
func (s *survey) logTime(task int) reading {
	solves, _ := s.changes.Settled(changes.Time, task)
	if solves.Count < s.minSubset() {
		return reading{task, contrast.Unknown()}
	}
	return reading{task, s.changes.Measures[changes.Time].Level(solves)}
}

// typicalTime is the mean over some tasks of their geometric mean times.
func (s *survey) typicalTime(tasks ...int) (seconds float64, solves int) {
	logTime := 0.0
	for _, task := range tasks {
		times, _ := s.changes.Settled(changes.Time, task)
		logTime += times.Mean()
		solves += int(times.Count)
	}
	return math.Exp(logTime / float64(len(tasks))), solves
}

// timePerLogit is how log time rises with difficulty over all tasks.
func (s *survey) timePerLogit() float64 {
	times := table.Filter(table.Map(s.tested, s.logTime), func(r reading) bool { return !math.IsNaN(r.Value) })
	if len(times) < 3 {
		return 0
	}
	difficulties := table.Map(times, func(r reading) float64 { return s.calibration.Difficulty[r.task] })
	_, slope := stat.LinearRegression(difficulties, table.Map(times, valueOf), nil, false)
	return max(0, slope)
}
