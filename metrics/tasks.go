package metrics

import (
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/table"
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
	columns := slices.Concat(
		[]table.Column{
			f.taskColumn(all), f.nameColumn(all), f.taskLevelColumn(all),
			f.phaseColumn("The task's phase within its level.", table.Map(f.tasks, func(t history.Task) int { return t.Phase })),
			attemptsColumn(f.byTask), solvedColumn(f.byTask), successColumn(f.byTask), medianTimeColumn(f.Times.Median),
			table.Seconds("median_time_all", "Median time, all", "The middle time of all attempts, solved or not.", f.Times.all),
		},
		f.recentColumns(), f.estimateColumns(), f.studentColumns(), f.catalogueColumns(),
	)
	return f.explain(table.New("tasks", "Tasks", "Every task that was attempted or is on offer, in teaching order.", columns...), "")
}

// recentCounts is undefined without dates.
func (f *Figures) recentCounts(count func(outcomes) int32) []int32 {
	return table.Map(f.byTask, func(t taskCount) int32 {
		if !f.dated {
			return table.Missing
		}
		return count(t.recent)
	})
}

const inRecentDays = " in the 30 days that end on the as-of date."

func (f *Figures) recentColumns() []table.Column {
	return []table.Column{
		table.Integer("attempts_30d", "Attempts, 30 days", "Attempts"+inRecentDays,
			f.recentCounts(func(o outcomes) int32 { return o.attempts })),
		table.Integer("solved_30d", "Solved, 30 days", "Solved attempts"+inRecentDays,
			f.recentCounts(func(o outcomes) int32 { return o.solved })),
		table.Ratio("success_ratio_30d", "Success, 30 days", "Solved attempts as a share of all attempts"+inRecentDays,
			table.Map(f.byTask, func(t taskCount) float64 { return t.recent.ratio() })),
		table.Seconds("median_time_30d", "Median time, 30 days", "The middle time of the solved attempts"+inRecentDays, f.Times.recent),
	}
}

func (f *Figures) estimateColumns() []table.Column {
	c := f.Calibration
	return slices.Concat(
		[]table.Column{
			table.Logits("difficulty", "Difficulty",
				"The ability at which a student has an even chance, from the Rasch calibration. Higher is harder.", c.Difficulty),
			table.Logits("difficulty_se", "Difficulty error",
				"The standard error of the difficulty. The truth is within two of these about 95% of the time.", c.DifficultySE),
		},
		ratingColumns(f.Models, "The task's last difficulty rating", func(m Model) []float64 { return m.Difficulty }),
		[]table.Column{
			table.Number("discrimination", "Discrimination",
				"How sharply the task tells strong students from weak ones: about 1 is usual, and 0 is not at all.", c.Discrimination),
			table.Number("discrimination_se", "Discrimination error", "The standard error of the discrimination.", c.DiscriminationSE),
			table.Number("infit", "Infit",
				"How erratic the outcomes are among students near the task's difficulty: 1 is as the model expects.", c.Infit),
			table.Number("outfit", "Outfit",
				"How erratic the outcomes are among all students, surprises weighing most: 1 is as the model expects.", c.Outfit),
			table.Seconds("good_time", "Good time", "A solve within this time is a good performance.", table.Map(f.Mastery.GoodTime, grouping.Tidy)),
			table.Seconds("excellent_time", "Excellent time", "A solve within this time is an excellent performance.",
				table.Map(f.Mastery.ExcellentTime, grouping.Tidy)),
			table.Integer("linked_set", "Linked set",
				"Difficulties can be compared only within a set of tasks that share students. Set 1 is the largest.",
				table.Map(c.LinkedSet, func(set int32) int32 {
					if set == 0 {
						return table.Missing
					}
					return set
				})),
		},
	)
}

func (f *Figures) studentColumns() []table.Column {
	return []table.Column{
		table.Integer("students", "Students", "Students who attempted the task.",
			table.Map(f.byTask, func(t taskCount) int32 { return t.first.attempts })),
		unsolvedColumn(f.byTask),
		table.Integer("unsolved_30d", "Unsolved, 30 days", "Unsolved attempts"+inRecentDays,
			f.recentCounts(func(o outcomes) int32 { return o.attempts - o.solved })),
		firstTryColumn(table.Map(f.byTask, func(t taskCount) float64 { return t.first.ratio() })),
		eventualColumn(table.Map(f.byTask, taskCount.eventualRatio)),
		table.Integer("abandoned", "Left after failing", "Students who left for good after failing this task.",
			orElse(f.Findings.Abandoned, len(f.tasks), table.Missing)),
		table.Seconds("median_time_not_idle", "Median time, not idle",
			"The middle time of the solved attempts that took no longer than the time cap.", f.Times.notIdle),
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
		table.Bool("retired", "Retired", "Whether the newest catalogue has dropped the task.",
			table.Map(f.tasks, func(t history.Task) bool { return t.Retired })),
		table.Text("concepts", "Concepts", "What the task's solution takes, then what its world holds.",
			table.Map(f.tasks, func(t history.Task) string { return strings.Join(slices.Concat(t.Concepts, t.GameConcepts), ", ") })),
	}
}
