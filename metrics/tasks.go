package metrics

import (
	"math"
	"slices"
	"strings"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// tasksTable has a row for each task, in teaching order.
func (f *figures) tasksTable() *table.Table {
	all := indexes(len(f.tasks))
	tasks := schema.TasksTable.New(
		f.taskColumn(all), f.nameColumn(all), f.taskLevelColumn(all),
		f.phaseColumn(schema.Phase, table.Map(f.tasks, func(t history.Task) int { return t.Phase })),
		attemptsColumn(f.byTask), solvedColumn(f.byTask), successColumn(f.byTask), schema.MedianTime.With(f.times.median),
		table.Seconds("median_time_all", "Median time, all", "The middle time of all attempts, solved or not.", f.times.all),
		schema.Attempts30d.With(f.recentCounts(func(o tally.Outcomes) int32 { return o.Attempts })),
		schema.Solved30d.With(f.recentCounts(func(o tally.Outcomes) int32 { return o.Solved })),
		schema.SuccessRatio30d.With(table.Map(f.recentByTask, tally.Outcomes.Ratio)),
		schema.MedianTime30d.With(f.times.recent),
		schema.Difficulty.With(f.calibration.Difficulty), schema.DifficultySE.With(f.calibration.DifficultySE),
	)
	ratings := f.ratingColumns("The task's last difficulty rating", func(m model) []float64 { return m.Difficulty })
	return f.explain(tasks.Add(slices.Concat(ratings, f.estimateColumns(), f.studentColumns(), f.catalogueColumns(), f.taskCountColumns())...).Where(f.shownTasks()), "")
}

// shownTasks leaves out those that only the attempts outside a selection know of.
func (c *counts) shownTasks() []bool {
	return each(len(c.tasks), func(task int) bool { return c.tasks[task].Listed || wasAttempted(c.byTask[task]) })
}

// recentCounts is undefined without dates.
func (f *figures) recentCounts(count func(tally.Outcomes) int32) []int {
	return mapWhere(f.recentByTask, func(tally.Outcomes) bool { return f.Dated }, func(o tally.Outcomes) int { return int(count(o)) })
}

func (f *figures) estimateColumns() []table.Column {
	c := f.calibration
	return []table.Column{
		schema.Discrimination.With(c.Discrimination),
		table.Number("discrimination_se", "Discrimination error", "The standard error of the discrimination.", c.DiscriminationSE),
		schema.Infit.With(c.Infit),
		schema.Outfit.With(c.Outfit),
		schema.GoodTime.With(table.Map(table.Map(f.times.median, estimate.GoodTime), grouping.Tidy)),
		schema.ExcellentTime.With(table.Map(table.Map(f.times.median, estimate.ExcellentTime), grouping.Tidy)),
		schema.LinkedSet.With(mapWhere(c.LinkedSet, func(set int32) bool { return set != history.None }, func(set int32) int { return int(set) + 1 })),
	}
}

func (f *figures) studentColumns() []table.Column {
	return []table.Column{
		schema.Students.Means("Students who attempted the task.").
			With(table.Map(f.studentsByTask, widen)),
		unsolvedColumn(f.byTask),
		schema.Unsolved30d.With(f.recentCounts(tally.Outcomes.Failed)),
		schema.FirstTryRatio.With(table.Map(f.byTask, func(t tally.Tries) float64 { return t.First.Ratio() })),
		schema.EventualRatio.With(table.Map(f.byTask, tally.Tries.EventualRatio)),
		schema.Abandoned.With(table.Map(orElse(f.findings.Abandoned, len(f.tasks), table.Missing), widen)),
		schema.MedianTimeNotIdle.With(f.times.notIdle),
		schema.TypicalTime.With(table.Map(orElse(f.findings.Quoted.TypicalTime, len(f.tasks), math.NaN()), grouping.Tidy)),
		table.Number("median_edits", "Median edits", "The middle number of edits in an attempt.", f.times.edits),
		table.Number("median_executions", "Median executions", "The middle number of executions in an attempt.", f.times.executions),
		schema.RapidGuessRatio.With(orElse(f.findings.Suspects.RapidShare, len(f.tasks), math.NaN())),
	}
}

func (f *figures) catalogueColumns() []table.Column {
	return []table.Column{
		table.Text("level_name", "Level name", "The name of the task's level.",
			table.Map(f.tasks, func(t history.Task) string { return history.At(f.log.Catalogue.Levels, t.Level).Name })),
		table.Text("phase_name", "Phase name", "The name of the task's phase.",
			table.Map(f.tasks, func(t history.Task) string { return history.At(f.log.Catalogue.Phases, t.Phase).Name })),
		schema.Retired.With(table.Map(f.tasks, func(t history.Task) bool { return t.Retired })),
		schema.Concepts.With(table.Map(f.tasks, func(t history.Task) string { return strings.Join(slices.Concat(t.Concepts, t.GameConcepts), ", ") })),
	}
}
