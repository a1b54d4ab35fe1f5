package metrics

import (
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Figures is all that is known of a log once every stage has run. The tables that draw on several stages come from it.
type Figures struct {
	*Counts
	Times       *Times
	Calibration Calibration
	Mastery     Mastery
	Models      []Model
	Findings    Findings
}

// Tasks has a row for each task, in teaching order.
func (f *Figures) Tasks() *table.Table {
	all := indexes(len(f.tasks))
	tasks := schema.TasksTable.New(
		f.taskColumn(all), f.nameColumn(all), f.taskLevelColumn(all),
		f.phaseColumn(schema.Phase, table.Map(f.tasks, func(t history.Task) int { return t.Phase })),
		attemptsColumn(f.byTask), solvedColumn(f.byTask), successColumn(f.byTask), schema.MedianTime.With(f.Times.Median),
		table.Seconds("median_time_all", "Median time, all", "The middle time of all attempts, solved or not.", f.Times.all),
		schema.Attempts30d.With(f.recentCounts(func(o outcomes) int32 { return o.attempts })),
		schema.Solved30d.With(f.recentCounts(func(o outcomes) int32 { return o.solved })),
		schema.SuccessRatio30d.With(table.Map(f.byTask, func(t taskCount) float64 { return t.recent.ratio() })),
		schema.MedianTime30d.With(f.Times.recent),
		schema.Difficulty.With(f.Calibration.Difficulty), schema.DifficultySE.With(f.Calibration.DifficultySE),
	)
	ratings := ratingColumns(f.Models, "The task's last difficulty rating", func(m Model) []float64 { return m.Difficulty })
	return f.explain(tasks.Add(slices.Concat(ratings, f.estimateColumns(), f.studentColumns(), f.catalogueColumns())...), "")
}

// recentCounts is undefined without dates.
func (f *Figures) recentCounts(count func(outcomes) int32) []int {
	return mapWhere(f.byTask, func(taskCount) bool { return f.dated }, func(t taskCount) int { return int(count(t.recent)) })
}

func (f *Figures) estimateColumns() []table.Column {
	c := f.Calibration
	return []table.Column{
		schema.Discrimination.With(c.Discrimination),
		table.Number("discrimination_se", "Discrimination error", "The standard error of the discrimination.", c.DiscriminationSE),
		schema.Infit.With(c.Infit),
		schema.Outfit.With(c.Outfit),
		schema.GoodTime.With(table.Map(f.Mastery.GoodTime, grouping.Tidy)),
		schema.ExcellentTime.With(table.Map(f.Mastery.ExcellentTime, grouping.Tidy)),
		schema.LinkedSet.With(mapWhere(c.LinkedSet, func(set int32) bool { return set > 0 }, widen)),
	}
}

func (f *Figures) studentColumns() []table.Column {
	return []table.Column{
		schema.Students.Means("Students who attempted the task.").
			With(table.Map(f.byTask, func(t taskCount) int { return int(t.first.attempts) })),
		unsolvedColumn(f.byTask),
		schema.Unsolved30d.With(f.recentCounts(func(o outcomes) int32 { return o.attempts - o.solved })),
		schema.FirstTryRatio.With(table.Map(f.byTask, func(t taskCount) float64 { return t.first.ratio() })),
		schema.EventualRatio.With(table.Map(f.byTask, taskCount.eventualRatio)),
		schema.Abandoned.With(table.Map(orElse(f.Findings.Abandoned, len(f.tasks), table.Missing), widen)),
		schema.MedianTimeNotIdle.With(f.Times.notIdle),
		table.Number("median_edits", "Median edits", "The middle number of edits in an attempt.", f.Times.edits),
		table.Number("median_executions", "Median executions", "The middle number of executions in an attempt.", f.Times.executions),
	}
}

func (f *Figures) catalogueColumns() []table.Column {
	return []table.Column{
		table.Text("level_name", "Level name", "The name of the task's level.",
			table.Map(f.tasks, func(t history.Task) string { return f.level(t.Level).Name })),
		table.Text("phase_name", "Phase name", "The name of the task's phase.",
			table.Map(f.tasks, func(t history.Task) string { return f.phase(t.Phase).Name })),
		schema.Retired.With(table.Map(f.tasks, func(t history.Task) bool { return t.Retired })),
		schema.Concepts.With(table.Map(f.tasks, func(t history.Task) string { return strings.Join(slices.Concat(t.Concepts, t.GameConcepts), ", ") })),
	}
}
