package metrics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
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
	t := schema.LevelsTable.New(
		f.levelColumn(schema.Level.Means("The level, as the catalogue numbers it."), indexes(len(levels))),
		schema.Name.Means("The level's name.").With(table.Map(levels, func(l history.Level) string { return l.Name })),
	).Add(f.setColumns(reach.levels, levelOf)...).Add(schema.Mastered.With(mastered))
	return f.explain(t, "The exports have no catalogue with levels.")
}

// Phases has a row for each phase, in teaching order.
func (f *Figures) Phases(reach Reach) *table.Table {
	phases, mastery := f.log.Catalogue.Phases, f.Mastery.Phases
	t := schema.PhasesTable.New(
		f.levelColumn(schema.Level.Means("The level that the phase is part of."), table.Map(phases, func(p history.Phase) int { return p.Level })),
		f.phaseColumn(schema.Phase.Means("The phase within its level."), indexes(len(phases))),
		schema.Name.Means("The phase's name.").With(table.Map(phases, func(p history.Phase) string { return p.Name })),
	).Add(f.setColumns(reach.phases, phaseOf)...).Add(
		schema.Reached.With(table.Map(mastery, func(m PhaseMastery) int { return m.Reached })),
		schema.Mastered.Means("Students whose skill in the phase reached 1.").
			With(table.Map(mastery, func(m PhaseMastery) int { return m.Mastered })),
		schema.FollowedRatio.With(table.Map(mastery, func(m PhaseMastery) float64 { return share(m.Followed, m.Guided) })),
		table.Integer("excellent_solves", "Excellent solves", "First solves within the task's excellent_time.",
			table.Map(mastery, func(m PhaseMastery) int { return m.Excellent })),
		table.Integer("good_solves", "Good solves", "Other first solves within the task's good_time.",
			table.Map(mastery, func(m PhaseMastery) int { return m.Good })),
		table.Integer("poor_solves", "Poor solves", "First solves that were slower, or have no time.",
			table.Map(mastery, func(m PhaseMastery) int { return m.Poor })),
	)
	return f.explain(t, "Mastery and the tutor need a catalogue with phases.")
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
		schema.Tasks.Means("How many tasks it has.").With(table.Map(members, func(tasks []int) int { return len(tasks) })),
		attemptsColumn(totals),
		schema.SuccessRatio.Means("The mean of its tasks' success ratios.").With(over(table.Map(f.byTask, taskCount.ratio), mean)),
		schema.MedianTime.Means("The median of its tasks' median times.").With(over(f.Times.Median, median)),
		schema.Difficulty.Means("The mean of its tasks' difficulties.").With(over(f.Calibration.Difficulty, mean)),
		schema.Students.Means("Students who attempted a task of it.").
			With(table.Map(students, func(v visitors) int { return int(v.tried) })),
		schema.StudentsSolved.Means("Students who solved a task of it.").
			With(table.Map(students, func(v visitors) int { return int(v.solved) })),
	}
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func median(values []float64) float64 { return grouping.Tidy(grouping.Median(values)) }
