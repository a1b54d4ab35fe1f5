package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

const (
	// leavingOdds is how many times the odds of leaving after a failure must exceed those elsewhere.
	leavingOdds  = 2.5
	leastLeavers = 5
)

// leaving counts, at a task or several, the students who tried, who failed at first, their failures, and who then left.
type leaving struct{ tried, failed, failures, left float64 }

func (s *survey) leavingAt(task int) leaving {
	t := &s.sums[task]
	first, left := t.outcomes[history.FirstTry], float64(t.left[failed])
	failers := max(float64(first[failed]), left) // someone may fail a task that they once solved
	return leaving{float64(first[failed] + first[passed]), failers, max(failers, float64(first[failed]+t.outcomes[0][failed])), left}
}

func (l leaving) plus(other leaving, sign float64) leaving {
	return leaving{l.tried + sign*other.tried, l.failed + sign*other.failed, l.failures + sign*other.failures, l.left + sign*other.left}
}

// findDropout looks for tasks where a failure drives students away. It counts among those who failed, since a task that is
// merely hard has more failures but no more leavers for each. Without levels, all tasks are peers.
func findDropout(s *survey) []finding {
	groups := s.byLevel
	if len(groups) == 0 {
		groups = [][]int{s.tested}
	}
	var gaps, scatter []reading
	elsewhere := make([]leaving, len(s.Tasks))
	for _, peers := range groups {
		inGroup := s.leavingGaps(peers, elsewhere)
		// About the median, because one bad task makes all its neighbours look good.
		middle := median(table.Map(inGroup, valueOf))
		for _, gap := range inGroup {
			gaps, scatter = append(gaps, gap), append(scatter, reading{gap.task, gap.value - middle, gap.variance})
		}
	}
	least := math.Log(leavingOdds)
	var findings []finding
	for _, gap := range filter(gaps, s.newScreen(least, spreadOf(scatter), gaps, 1).passes) {
		here, rest := s.leavingAt(gap.task), elsewhere[gap.task]
		if gap.value < 0 || here.left < leastLeavers || here.left/here.tried < 2*rest.left/rest.tried || s.isExit(gap.task) {
			continue
		}
		f := s.about(gap.task)
		f.students, f.severity = int(here.left), graded(gap.value, least)
		f.evidence = fmt.Sprintf("Of %s who failed it, %s (%s) left for good at that point, against %s after a failure on %s.",
			plural(int(here.failed), "student"), count(here.left), percent(here.left/here.failed), percent(rest.left/rest.failed),
			s.restOf(gap.task, at(s.byLevel, f.level)))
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
		if 2*min(here.failed, rest.failed) >= float64(s.MinStudents) {
			// Those who fail more often have more occasions to leave.
			occasions := max(0, math.Log(here.failures/here.failed*rest.failed/rest.failures))
			gaps = append(gaps, oddsGap(task, proportion{here.left, here.failed, occasions}, proportion{rest.left, rest.failed, 0}))
			elsewhere[task] = rest
		}
	}
	return gaps
}

// isExit reports whether students leave about as readily after solving the task, as at the end of a course or a lesson.
func (s *survey) isExit(task int) bool {
	t, here := &s.sums[task], s.leavingAt(task)
	solves := float64(max(1, t.outcomes[0][passed]+t.outcomes[history.FirstTry][passed]))
	return here.left/here.failed < 1.5*float64(t.left[passed])/solves
}

// leaversAt adds to an action which of some hard tasks loses the most students, if that is more than a few.
func (s *survey) leaversAt(tasks []int) string {
	worst := slices.MaxFunc(tasks, func(a, b int) int { return cmp.Compare(s.sums[a].left[failed], s.sums[b].left[failed]) })
	left := int(s.sums[worst].left[failed])
	if left < leastLeavers {
		return ""
	}
	return fmt.Sprintf(" Look at %s first: %s students left for good after failing it.", s.Tasks[worst].Name, count(left))
}
