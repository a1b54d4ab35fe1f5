package findings

import (
	"fmt"
	"math"
)

const (
	// leavingOdds is how many times the odds of leaving must exceed those elsewhere.
	leavingOdds  = 2.5
	leastLeavers = 5
)

// findDropout looks for tasks where a failure drives students away. It counts among those who failed, since a task that is
// merely hard has more failures but no more leavers for each.
func findDropout(s *survey) []finding {
	groups := s.byLevel
	if len(groups) == 0 {
		groups = [][]int{s.tested}
	}
	var gaps []reading
	elsewhere := map[int]proportion{}
	for _, peers := range groups {
		var all proportion
		for _, task := range peers {
			all.events, all.n = all.events+s.leavers(task).events, all.n+s.leavers(task).n
		}
		for _, task := range peers {
			here := s.leavers(task)
			rest := proportion{events: all.events - here.events, n: all.n - here.n}
			if 2*min(here.n, rest.n) >= float64(s.MinStudents) {
				gaps, elsewhere[task] = append(gaps, oddsGap(task, here, rest)), rest
			}
		}
	}
	least := math.Log(leavingOdds)
	var findings []finding
	for _, gap := range filter(gaps, s.newScreen(least, spreadOf(gaps), len(gaps)).passes) {
		if here := s.leavers(gap.task); gap.value > 0 && here.events >= leastLeavers && !s.isExit(gap.task) {
			f, rest := s.about(gap.task), elsewhere[gap.task]
			f.students, f.severity = int(here.events), graded(gap.value, least)
			f.evidence = fmt.Sprintf("Of %s who failed it, %s (%s) left for good at that point, against %s after a failure on %s.",
				plural(int(here.n), "student"), count(here.events), percent(here.events/here.n), percent(rest.events/rest.n),
				s.restOf(gap.task, at(s.byLevel, f.level)))
			f.action = "Find where students get stuck, and offer a hint or an easier task after a failure here."
			findings = append(findings, f)
		}
	}
	return findings
}

// leavers is the share of those who failed a task that never attempted anything after it.
func (s *survey) leavers(task int) proportion {
	t := &s.sums[task]
	return proportion{events: t.leftFailing, n: max(t.failed, t.leftFailing)}
}

// isExit reports whether students leave about as readily after solving the task, as at the end of a course or a lesson.
func (s *survey) isExit(task int) bool {
	t := &s.sums[task]
	solvers := max(t.passed+t.failed-t.leftFailing, t.leftPassing, 1)
	if t.passed > 0 && t.leftPassing <= t.passed {
		solvers = t.passed
	}
	failures := s.leavers(task)
	return failures.events/failures.n < 1.5*t.leftPassing/solvers
}
