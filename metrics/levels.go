package metrics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func levelOf(t history.Task) int { return t.Level }

func phaseOf(t history.Task) int { return t.Phase }

// levelsTable has a row for each level, in teaching order.
func (f *figures) levelsTable(visits reach) *table.Table {
	levels := f.log.Catalogue.Levels
	mastered := filled(len(levels), table.Missing)
	for _, phase := range f.log.Catalogue.Phases {
		mastered[phase.Level] = f.mastery.LevelMastered[phase.Level]
	}
	t := schema.LevelsTable.New(
		f.levelColumn(schema.Level.Means("The level, as the catalogue numbers it."), indexes(len(levels))),
		schema.Name.Means("The level's name.").With(table.Map(levels, func(l history.Level) string { return l.Name })),
	).Add(f.setColumns(visits.levels, levelOf)...).Add(schema.Mastered.With(mastered))
	return f.explain(t, "Neither the attempts nor a catalogue give the tasks levels.")
}

// phasesTable has a row for each phase, in teaching order.
func (f *figures) phasesTable(visits reach) *table.Table {
	phases, mastery := f.log.Catalogue.Phases, f.mastery.Phases
	t := schema.PhasesTable.New(
		f.levelColumn(schema.Level.Means("The level that the phase is part of."), table.Map(phases, func(p history.Phase) int { return p.Level })),
		f.phaseColumn(schema.Phase.Means("The phase within its level."), indexes(len(phases))),
		schema.Name.Means("The phase's name.").With(table.Map(phases, func(p history.Phase) string { return p.Name })),
	).Add(f.setColumns(visits.phases, phaseOf)...).Add(
		schema.Reached.With(table.Map(mastery, func(m estimate.PhaseCounts) int { return m.Reached })),
		schema.Mastered.Means("Students whose skill in the phase reached 1.").
			With(table.Map(mastery, func(m estimate.PhaseCounts) int { return m.Mastered })),
		schema.FollowedRatio.With(table.Map(mastery, func(m estimate.PhaseCounts) float64 { return share(m.Followed, m.Guided) })),
		table.Integer("excellent_solves", "Excellent solves", "First solves within the task's excellent_time.",
			table.Map(mastery, func(m estimate.PhaseCounts) int { return m.Solves[estimate.Excellent] })),
		table.Integer("good_solves", "Good solves", "Other first solves within the task's good_time.",
			table.Map(mastery, func(m estimate.PhaseCounts) int { return m.Solves[estimate.Good] })),
		table.Integer("poor_solves", "Poor solves", "First solves that were slower, or have no time.",
			table.Map(mastery, func(m estimate.PhaseCounts) int { return m.Solves[estimate.Poor] })),
	)
	return f.explain(t, "The tutor, and mastery of phases, need a catalogue with phases.")
}

// setColumns sums up the tasks of each level or phase.
func (f *figures) setColumns(students []visitors, setOf func(history.Task) int) []table.Column {
	members, totals := make([][]int, len(students)), make([]tally.Outcomes, len(students))
	firstTries := make([]tally.Outcomes, len(students))
	for t, task := range f.tasks {
		if set := setOf(task); set != history.None {
			members[set] = append(members[set], t)
			totals[set].Merge(f.byTask[t].Outcomes)
			if !task.Retired {
				firstTries[set].Merge(f.byTask[t].First)
			}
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
		schema.SuccessRatio.Means("The mean of its tasks' success ratios.").With(over(table.Map(f.byTask, tally.Tries.Ratio), mean)),
		schema.MedianTime.Means("The median of its tasks' median times.").With(over(f.times.median, median)),
		schema.Difficulty.Means("The mean of its tasks' difficulties.").With(over(f.calibration.Difficulty, mean)),
		schema.Students.Means("Students who attempted a task of it.").
			With(table.Map(students, func(v visitors) int { return int(v.tried) })),
		schema.StudentsSolved.Means("Students who solved a task of it.").
			With(table.Map(students, func(v visitors) int { return int(v.solved) })),
		schema.FirstTryRatio.Means("The share of all first tries that succeeded, at its tasks that are still on offer.").
			With(table.Map(firstTries, tally.Outcomes.Ratio)),
	}
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func median(values []float64) float64 { return grouping.Tidy(grouping.Median(values)) }
