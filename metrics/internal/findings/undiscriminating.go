package findings

import (
	"fmt"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	// flatSlope is the part of the usual slope below which a task does not tell students apart.
	flatSlope = 0.35
	// Below leastAbilitySD there are no strong and weak students to speak of.
	leastAbilitySD = 0.25
)

// findUndiscriminating looks for tasks whose success rises with ability far less than the others' does.
func findUndiscriminating(s *survey, known explained) []finding {
	slopes := filter(table.Map(s.tested, s.slope), func(r reading) bool { return r.variance > 0 && r.variance < 1 })
	usual := min(1, median(table.Map(slopes, valueOf)))
	if usual < flatSlope || s.calibration.AbilitySD < leastAbilitySD { // abilities say too little in this log
		return nil
	}
	shortfalls := table.Map(slopes, func(r reading) reading { return reading{r.task, max(0, usual-r.value), r.variance} })
	scatter := table.Map(slopes, func(r reading) reading { return reading{r.task, usual - r.value, r.variance} })
	least := usual * (1 - flatSlope)
	test := s.newScreen(least, min(spreadOf(scatter), least*usualSpread), slopes, oneSided)
	flat := tasksOf(filter(shortfalls, test.passes))
	weakerHalves, strongerHalves := s.halves(flat)

	var findings []finding
	for i, task := range flat {
		weaker, stronger := &weakerHalves[i], &strongerHalves[i]
		f := s.about(task)
		f.covered, f.explains.difficulty = !known.isSound(task), true
		f.severity = schema.Medium
		verdict := "Strong students do hardly better here than weak ones"
		if stronger.first.Ratio() <= weaker.first.Ratio() {
			f.severity, verdict = schema.High, "Strong students do no better here than weak ones"
		}
		f.evidence = fmt.Sprintf("%s: %s of the %s stronger solve it at the first try and %s of the %s weaker, where %s and %s would be usual.",
			verdict, percent(stronger.first.Ratio()), count(stronger.students()), percent(weaker.first.Ratio()), count(weaker.students()),
			percent(stronger.expectedSuccess()), percent(weaker.expectedSuccess()))
		f.action = "Check it for a wrong answer key, unclear wording or a way to pass by luck."
		findings = append(findings, f)
	}
	return findings
}

// slope is the covariance of success with ability, over the covariance that the model expects: 1 for a sound task, and 0
// where ability does not matter.
func (s *survey) slope(task int) reading {
	t, mean := &s.byTask[task].slope, s.byTask[task].audience()
	observed, expected := t.solvedAbility-mean*float64(s.byTask[task].first.Solved), t.chanceAbility-mean*t.chance
	variance := t.weightAbilitySquared - 2*mean*t.weightAbility + mean*mean*t.weight
	return reading{task, observed / expected, variance / (expected * expected)}
}

// halves sums the attempts at some tasks, for the students up to and above the mean ability of those who tried each.
func (s *survey) halves(tasks []int) (weaker, stronger []sums) {
	if len(tasks) == 0 {
		return nil, nil
	}
	a, places := &s.attempts, slices.Repeat([]int{history.None}, len(s.Tasks))
	for place, task := range tasks {
		places[task] = place
	}
	both := s.sumBy(2*len(tasks), func(i int) int {
		task := a.Task[i]
		if places[task] != history.None && float64(s.students[a.Student[i]].ability[a.Solved[i]]) > s.byTask[task].audience() {
			return len(tasks) + places[task]
		}
		return places[task]
	})
	return both[:len(tasks)], both[len(tasks):]
}
