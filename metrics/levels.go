package metrics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
)

func levelOf(t history.Task) int { return t.Level }

func phaseOf(t history.Task) int { return t.Phase }

// Levels has a row for each level, in teaching order.
func (f *Figures) Levels(reach Reach) *table.Table {
	levels := f.log.Catalogue.Levels
	mastered := filled(len(levels), table.Missing)
	for _, phase := range f.log.Catalogue.Phases {
		mastered[phase.Level] = f.Mastery.LevelMastered[phase.Level]
	}
	columns := slices.Concat(
		[]table.Column{
			f.levelColumn("The level, as the catalogue numbers it.", indexes(len(levels))),
			table.Text("name", "Name", "The level's name.", table.Map(levels, func(l history.Level) string { return l.Name })),
		},
		f.setColumns(reach.levels, levelOf),
		[]table.Column{table.Integer("mastered", "Mastered", "Students who mastered every phase of the level.",
			mastered)},
	)
	return f.explain(table.New("levels", "Levels", "The levels in teaching order. Each task weighs the same.", columns...),
		"The exports have no catalogue with levels.")
}

// Phases has a row for each phase, in teaching order.
func (f *Figures) Phases(reach Reach) *table.Table {
	phases, mastery := f.log.Catalogue.Phases, f.Mastery.Phases
	columns := slices.Concat(
		[]table.Column{
			f.levelColumn("The level that the phase is part of.", table.Map(phases, func(p history.Phase) int { return p.Level })),
			f.phaseColumn("The phase within its level.", indexes(len(phases))),
			table.Text("name", "Name", "The phase's name.", table.Map(phases, func(p history.Phase) string { return p.Name })),
		},
		f.setColumns(reach.phases, phaseOf),
		[]table.Column{
			table.Integer("reached", "Reached", "Students for whom the tutor got as far as this phase.",
				table.Map(mastery, func(m PhaseMastery) int { return m.Reached })),
			table.Integer("mastered", "Mastered", "Students whose skill in the phase reached 1.",
				table.Map(mastery, func(m PhaseMastery) int { return m.Mastered })),
			table.Ratio("followed_ratio", "Followed the tutor", "Of the attempts made while this was the tutor's phase, the share in it.",
				table.Map(mastery, func(m PhaseMastery) float64 { return share(m.Followed, m.Guided) })),
			table.Integer("excellent_solves", "Excellent solves", "First solves within the task's excellent_time.",
				table.Map(mastery, func(m PhaseMastery) int { return m.Excellent })),
			table.Integer("good_solves", "Good solves", "Other first solves within the task's good_time.",
				table.Map(mastery, func(m PhaseMastery) int { return m.Good })),
			table.Integer("poor_solves", "Poor solves", "First solves that were slower, or have no time.",
				table.Map(mastery, func(m PhaseMastery) int { return m.Poor })),
		},
	)
	return f.explain(table.New("phases", "Phases and mastery", "The phases in teaching order. Each task weighs the same.", columns...),
		"Mastery and the tutor need a catalogue with phases.")
}

// setColumns sums up the tasks of each level or phase.
func (f *Figures) setColumns(students []visitors, setOf func(history.Task) int) []table.Column {
	members, totals := make([][]int, len(students)), make([]outcomes, len(students))
	for t, task := range f.tasks {
		if set := setOf(task); set != history.None {
			members[set] = append(members[set], t)
			totals[set].merge(f.byTask[t].outcomes)
		}
	}
	over := func(byTask []float64, sumUp func([]float64) float64) []float64 {
		return table.Map(members, func(tasks []int) float64 {
			defined := slices.DeleteFunc(table.Map(tasks, func(t int) float64 { return byTask[t] }), math.IsNaN)
			if len(defined) == 0 {
				return math.NaN()
			}
			return sumUp(defined)
		})
	}
	return []table.Column{
		table.Integer("tasks", "Tasks", "How many tasks it has.", table.Map(members, func(tasks []int) int { return len(tasks) })),
		attemptsColumn(totals),
		table.Ratio("success_ratio", "Success", "The mean of its tasks' success ratios.", over(table.Map(f.byTask, taskCount.ratio), mean)),
		table.Seconds("median_time", "Median time", "The median of its tasks' median times.", over(f.Times.Median, median)),
		table.Logits("difficulty", "Difficulty", "The mean of its tasks' difficulties.", over(f.Calibration.Difficulty, mean)),
		table.Integer("students", "Students", "Students who attempted a task of it.",
			table.Map(students, func(v visitors) int32 { return v.tried })),
		table.Integer("students_solved", "Students who solved", "Students who solved a task of it.",
			table.Map(students, func(v visitors) int32 { return v.solved })),
	}
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func median(values []float64) float64 { return grouping.Tidy(grouping.Median(values)) }
