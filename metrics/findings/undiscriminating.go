package findings

import (
	"fmt"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

const (
	// flatSlope is the part of the usual slope below which a task does not tell students apart.
	flatSlope = 0.35
	// Below leastAbilitySD there are no strong and weak students to speak of.
	leastAbilitySD = 0.25
)

// findUndiscriminating looks for tasks whose success rises with ability far less than the others' does.
func findUndiscriminating(s *survey) []finding {
	slopes := filter(table.Map(s.tested, s.slope), func(r reading) bool { return r.variance > 0 && r.variance < 1 })
	usual := min(1, median(table.Map(slopes, valueOf)))
	if usual < flatSlope || s.week.AbilitySD < leastAbilitySD { // abilities say too little in this log
		return nil
	}
	shortfalls := table.Map(slopes, func(r reading) reading { return reading{r.task, max(0, usual-r.value), r.variance} })
	scatter := table.Map(slopes, func(r reading) reading { return reading{r.task, usual - r.value, r.variance} })
	least := usual * (1 - flatSlope)
	test := s.newScreen(least, min(spreadOf(scatter), least*usualSpread), slopes, 1)
	flat := filter(shortfalls, test.passes)

	var findings []finding
	for i, halves := range s.halves(flat) {
		task := flat[i].task
		weaker, stronger := halves[0], halves[1]
		f := s.about(task)
		f.covered, s.explained[task] = s.explained[task], true
		f.severity = medium
		verdict := "Strong students do hardly better here than weak ones"
		if stronger.events/stronger.n <= weaker.events/weaker.n {
			f.severity, verdict = high, "Strong students do no better here than weak ones"
		}
		f.evidence = fmt.Sprintf("%s: %s of the %s stronger solve it at the first try and %s of the %s weaker, where %s and %s would be usual.",
			verdict, percent(stronger.events/stronger.n), count(stronger.n), percent(weaker.events/weaker.n), count(weaker.n),
			percent(stronger.expected/stronger.n), percent(weaker.expected/weaker.n))
		f.action = "Check it for a wrong answer key, unclear wording or a way to pass by luck."
		findings = append(findings, f)
	}
	return findings
}

// slope is the covariance of success with ability, over the covariance that the model expects: 1 for a sound task, and 0
// where ability does not matter.
func (s *survey) slope(task int) reading {
	t := s.sums[task].slope
	mean := t.x / t.n
	expected := t.pX - mean*t.p
	variance := t.weightXX - 2*mean*t.weightX + mean*mean*t.weight
	return reading{task, (t.solvedX - mean*t.solved) / expected, variance / (expected * expected)}
}

type half struct{ n, events, expected float64 }

// halves sums the first tries at some tasks, for the students below and above the mean ability of those who tried each.
func (s *survey) halves(of []reading) [][2]half {
	if len(of) == 0 {
		return nil
	}
	halves, slots := make([][2]half, len(of)), make([]*[2]half, len(s.Tasks))
	for i, r := range of {
		slots[r.task] = &halves[i]
	}
	for i, index := range s.values.Task {
		if slots[index] == nil || s.week.Tries[i]&history.FirstTry == 0 {
			continue
		}
		task, who, outcome := &s.sums[index], &s.students[s.values.Student[i]], s.values.Solved[i]
		h := &slots[index][0]
		if float64(who.ability[outcome]) > task.slope.x/task.slope.n {
			h = &slots[index][1]
		}
		h.n++
		h.events += float64(outcome)
		h.expected += task.chance(who, outcome)
	}
	return halves
}
