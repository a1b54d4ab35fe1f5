package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

const (
	// leavingOdds is how many times the odds of leaving after a failure must exceed those elsewhere.
	leavingOdds = 2.5
	// leavingRatio is how many times as many of a task's students must leave after failing it.
	leavingRatio = 2
	// exitRatio is how many times as readily students must leave after failing a task as after solving it.
	exitRatio = 1.5
)

// leaving counts, at a task or several, the students who tried, who failed at first, their failures, and who then left.
type leaving struct{ tried, failed, failures, left float64 }

func (s *survey) leavingAt(task int) leaving {
	t := &s.byTask[task]
	failers := max(t.longAgo.First.Failed(), t.left.Failed()) // someone may fail a task that they once solved
	return leaving{
		tried: float64(t.longAgo.First.Attempts), failed: float64(failers),
		failures: float64(max(failers, t.longAgo.Failed())), left: float64(t.left.Failed()),
	}
}

func (l leaving) plus(other leaving, sign float64) leaving {
	return leaving{l.tried + sign*other.tried, l.failed + sign*other.failed, l.failures + sign*other.failures, l.left + sign*other.left}
}

// findDropout looks for tasks where a failure drives students away. It counts among those who failed, since a task that is
// merely hard has more failures but no more leavers for each. Without levels, all tasks are peers.
func findDropout(s *survey, _ explained) []finding {
	groups := s.byLevel
	if len(groups) == 0 {
		groups = [][]int{s.tested}
	}
	var gaps, scatter []reading
	elsewhere := make([]leaving, len(s.Tasks))
	for _, peers := range groups {
		inGroup := s.leavingGaps(peers, elsewhere)
		// About the median, because one bad task makes all its neighbours look good.
		middle := grouping.MedianOrZero(table.Map(inGroup, valueOf))
		for _, gap := range inGroup {
			gaps, scatter = append(gaps, gap), append(scatter, newReading(gap.task, gap.Value-middle, gap.Variance))
		}
	}
	least := math.Log(leavingOdds)
	var findings []finding
	test := s.newScreen(least, spreadOf(scatter), gaps, contrast.OneSided)
	for _, gap := range gaps {
		here, rest := s.leavingAt(gap.task), elsewhere[gap.task]
		if !test.Passes(gap.Estimate) || gap.Value < 0 || here.left < contrast.LeastLeavers || here.left/here.tried < leavingRatio*rest.left/rest.tried || s.isExit(gap.task) {
			continue
		}
		f := s.about(gap.task)
		f.students, f.severity = int(here.left), graded(gap.Value, least)
		f.claimLess(points(rest.left/rest.failed), points(here.left/here.failed))
		f.evidence = fmt.Sprintf("Of %s who failed it, %s (%s) left for good at that point, against %s after a failure on %s.",
			plural(int(here.failed), "student"), count(here.left), percent(here.left/here.failed), percent(rest.left/rest.failed),
			s.restOf(gap.task, history.At(s.byLevel, f.level)))
		f.action = "Find where students get stuck, and offer a hint or an easier task after a failure here."
		findings = append(findings, f)
	}
	return findings
}

// leavingGaps gives the log odds ratio of leaving at each task against the rest of its peers, and notes that rest.
func (s *survey) leavingGaps(peers []int, elsewhere []leaving) (gaps []reading) {
	var all leaving
	for _, task := range peers {
		all = all.plus(s.leavingAt(task), 1)
	}
	for _, task := range peers {
		here := s.leavingAt(task)
		rest := all.plus(here, -1)
		if min(here.failed, rest.failed) >= s.minSubset() {
			// Those who fail more often have more occasions to leave.
			occasions := max(0, math.Log(here.failures/here.failed*rest.failed/rest.failures))
			gap := contrast.OddsGap(contrast.Proportion{Events: here.left, N: here.failed, Offset: occasions}, contrast.Proportion{Events: rest.left, N: rest.failed})
			gaps = append(gaps, reading{task, gap})
			elsewhere[task] = rest
		}
	}
	return gaps
}

// isExit reports whether students leave about as readily after solving the task, as at the end of a course or a lesson.
func (s *survey) isExit(task int) bool {
	t, here := &s.byTask[task], s.leavingAt(task)
	return here.left/here.failed < exitRatio*float64(t.left.Solved)/float64(max(1, t.longAgo.Solved))
}

// leaversAt adds to an action which of some hard tasks loses the most students, if that is more than a few.
func (s *survey) leaversAt(tasks []int) (sentence string, named []int) {
	worst := slices.MaxFunc(tasks, func(a, b int) int { return cmp.Compare(s.byTask[a].left.Failed(), s.byTask[b].left.Failed()) })
	left := int(s.byTask[worst].left.Failed())
	if left < contrast.LeastLeavers {
		return "", nil
	}
	return fmt.Sprintf(" Look at %s first: %s students left for good after failing it.", s.Tasks[worst].Name, count(left)), []int{worst}
}
