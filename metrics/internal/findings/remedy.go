package findings

import (
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// remedy says what to do with a task that is so many logits harder than its level. It prefers another phase of that level,
// since levels are built around concepts.
func (s *survey) remedy(task int, harder float64) string {
	if t := s.Tasks[task]; t.Level == history.None || t.Phase == history.None && s.Unordered { // no order is known
		return byDirection(harder,
			"Check its answer key and its wording. If they are sound, add a hint or simplify it, or acknowledge it as a challenge.",
			"Check that it does not give its answer away. If it is meant to be easy, acknowledge this finding.")
	}
	if s.Tasks[task].Phase == history.None {
		return byDirection(harder,
			"Offer it after the level's other tasks, such as in a last phase; or simplify it.",
			"Offer it before the level's other tasks, such as in a first phase.")
	}
	if phase := s.betterPhase(task, harder); phase != history.None {
		return "Move it to " + s.phaseName(phase) + " of this level" + byDirection(harder, ", or simplify it.", ".")
	}
	if harder < 0 {
		return "It is already in the level's first phase: make it harder, or acknowledge it as a warm-up."
	}
	action := "It is already in the level's last phase: simplify it or add a hint"
	suitable := table.Filter(s.byLevel, func(tasks []int) bool {
		return len(tasks) > 0 && math.Abs(s.distance(task, tasks)) < s.MinGap/2 && s.teaches(tasks, task)
	})
	if better := s.betterPlace(task, harder, suitable); better != nil && !s.Unordered {
		action += "; failing that, " + s.levelName(s.Tasks[better[0]].Level) + " has its concepts and its difficulty"
	}
	return action + "."
}

// betterPhase is the phase of the task's level that suits it best, or the adjacent one if no other has been tested.
func (s *survey) betterPhase(task int, harder float64) int {
	t := s.Tasks[task]
	phased := table.Filter(s.byLevel[t.Level], func(other int) bool { return s.Tasks[other].Phase != history.None })
	if better := s.betterPlace(task, harder, s.byPhase(phased)); better != nil {
		return s.Tasks[better[0]].Phase
	}
	if adjacent := t.Phase + int(math.Copysign(1, harder)); adjacent >= 0 && adjacent < len(s.Phases) && s.Phases[adjacent].Level == t.Level {
		return adjacent
	}
	return history.None
}

// betterPlace returns the set of tasks nearest in difficulty, of those that come later for a hard task or earlier for an easy one.
func (s *survey) betterPlace(task int, harder float64, places [][]int) (best []int) {
	for _, tasks := range places {
		if slices.Contains(tasks, task) || (tasks[0] > task) != (harder > 0) {
			continue
		}
		if best == nil || math.Abs(s.distance(task, tasks)) < math.Abs(s.distance(task, best)) {
			best = tasks
		}
	}
	return best
}

func (s *survey) distance(task int, from []int) float64 {
	return s.calibration.Difficulty[task] - average(table.Map(from, s.difficulty)).Value
}

// teaches reports whether some tasks have all the concepts of another. Where it lists none, nothing shows that they do.
func (s *survey) teaches(tasks []int, task int) bool {
	conceptsOf := func(task int) []string { return slices.Concat(s.Tasks[task].Concepts, s.Tasks[task].GameConcepts) }
	lacking := conceptsOf(task)
	if len(lacking) == 0 {
		return false
	}
	for _, other := range tasks {
		lacking = table.Filter(lacking, func(concept string) bool { return !slices.Contains(conceptsOf(other), concept) })
	}
	return len(lacking) == 0
}
