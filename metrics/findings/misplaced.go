package findings

import (
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/internal/table"
)

// findMisplaced looks for tasks much harder or easier than the rest of their level.
func findMisplaced(s *survey) []finding {
	var findings []finding
	for _, o := range s.outliers(s.difficulty, s.MinGap, 2) {
		f := s.about(o.task)
		f.covered, s.explained[o.task], s.misplacedBy[o.task] = s.explained[o.task], true, o.value
		f.severity = low
		if o.value > 0 {
			f.severity = graded(o.value, s.MinGap)
		}
		f.evidence = fmt.Sprintf("It is %s than %s: %s of %s solve it at the first try, against %s there.",
			harderBy(o.gap), o.against, percent(s.successOf(o.task)), plural(f.students, "student"), percent(s.successOf(o.others...)))
		f.action = s.remedy(o.task, o.value)
		findings = append(findings, f)
	}
	return findings
}

// remedy prefers another phase of the task's own level, since levels are built around concepts.
func (s *survey) remedy(task int, harder float64) string {
	level := s.Tasks[task].Level
	phases := s.byPhase(s.byLevel[level])
	if len(phases) == 1 {
		return byDirection(harder,
			"Keep it in this level but offer it last, in a final phase; or simplify it.",
			"Keep it in this level but offer it first, in an opening phase.")
	}
	if better := s.betterPlace(task, harder, phases); better != nil && s.Tasks[better[0]].Phase >= 0 {
		return "Move it to " + s.phaseName(s.Tasks[better[0]].Phase) + " of this level" + byDirection(harder, ", or simplify it.", ".")
	}
	action := byDirection(harder,
		"It is already in the level's last phase, so simplify it or add a hint",
		"It is already in the level's first phase, so keep it as a warm-up or make it harder")
	suitable := filter(s.byLevel, func(tasks []int) bool {
		return len(tasks) > 0 && s.teaches(tasks, task) && math.Abs(s.distance(task, tasks)) < s.MinGap/2
	})
	if better := s.betterPlace(task, harder, suitable); better != nil {
		action += "; failing that, " + s.levelName(s.Tasks[better[0]].Level) + " has its concepts and its difficulty"
	}
	return action + "."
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
	return s.week.Difficulty[task] - average(table.Map(from, s.difficulty)).value
}

// teaches reports whether some tasks have all the concepts of another. Where it lists none, nothing shows that they do.
func (s *survey) teaches(tasks []int, task int) bool {
	conceptsOf := func(task int) []string { return slices.Concat(s.Tasks[task].Concepts, s.Tasks[task].GameConcepts) }
	lacking := conceptsOf(task)
	if len(lacking) == 0 {
		return false
	}
	for _, other := range tasks {
		lacking = filter(lacking, func(concept string) bool { return !slices.Contains(conceptsOf(other), concept) })
	}
	return len(lacking) == 0
}
