package findings

import (
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
)

func (s *survey) difficulty(task int) reading { return s.difficulties[task] }

// readDifficulties adds to each task's own error what the unit of the scale leaves in doubt. That cancels between tasks
// with like students, but not where an adaptive system gives one task to far abler students than the rest of its level.
func (s *survey) readDifficulties() []reading {
	readings := make([]reading, len(s.Tasks))
	for task, standardError := range s.calibration.LocalSE {
		readings[task] = newReading(task, s.calibration.Difficulty[task], standardError*standardError)
	}
	if len(s.byLevel) == 0 {
		return readings
	}
	audience := func(task int) float64 { return s.byTask[task].audience() }
	doubt := s.unitDoubt()
	for _, tasks := range s.byLevel {
		usual := grouping.MedianOrZero(table.Map(tasks, audience))
		for _, task := range tasks {
			lean := doubt * (audience(task) - usual)
			readings[task].Variance += lean * lean
		}
	}
	return readings
}

// unitDoubt is the share by which the scale may be too wide. Where tasks are chosen by their own running ratings, a
// task's luck decides who gets it next. Each task then pulls on the unit by about 1, against the information that the
// differences among its students give.
func (s *survey) unitDoubt() float64 {
	a, byTask := &s.attempts, make([]slopeSums, len(s.Tasks))
	for i := range a.FirstTries().All() {
		task, who, outcome := a.Task[i], &s.abilities[a.Student[i]], a.Solved[i]
		byTask[task].add(float64(who.Without[outcome]), float64(outcome), who.Chance(s.ease[task], outcome))
	}
	var tasks, information float64
	for _, t := range byTask {
		if t.weight > 0 {
			tasks++
			information += t.weightAbilitySquared - t.weightAbility*t.weightAbility/t.weight
		}
	}
	return tasks / max(information, tasks, 1)
}
