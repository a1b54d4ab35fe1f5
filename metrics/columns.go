package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// The columns that several tables share.

type counted interface{ counts() outcomes }

func attemptsColumn[Row counted](rows []Row) table.Column {
	return table.Integer("attempts", "Attempts", "How many times a student worked on a task, retries included.",
		table.Map(rows, func(row Row) int32 { return row.counts().attempts }))
}

func solvedColumn[Row counted](rows []Row) table.Column {
	return table.Integer("solved", "Solved", "Attempts that ended in success.",
		table.Map(rows, func(row Row) int32 { return row.counts().solved }))
}

func unsolvedColumn[Row counted](rows []Row) table.Column {
	return table.Integer("unsolved", "Unsolved", "Attempts that did not end in success.",
		table.Map(rows, func(row Row) int32 { return row.counts().attempts - row.counts().solved }))
}

func successColumn[Row counted](rows []Row) table.Column {
	return table.Ratio("success_ratio", "Success", "Solved attempts as a share of all attempts.",
		table.Map(rows, func(row Row) float64 { return row.counts().ratio() }))
}

func medianTimeColumn(seconds []float64) table.Column {
	return table.Seconds("median_time", "Median time", "The middle time of the solved attempts.", seconds)
}

func firstTryColumn(ratios []float64) table.Column {
	return table.Ratio("first_try_ratio", "First-try success", "The share of students' first tries at a task that succeeded.", ratios)
}

func eventualColumn(ratios []float64) table.Column {
	return table.Ratio("eventual_ratio", "Eventual success",
		"How often a student who tried a task solved it in the end, however many tries it took.", ratios)
}

func weekColumn(mondays []arrow.Date32) table.Column {
	return table.Date("week", "Week", "The Monday on which the week begins.", mondays)
}

func (s *Source) taskColumn(tasks []int) table.Column {
	return table.Text("task", "Task", "The task's id in the exports.", table.Map(tasks, func(t int) string { return s.tasks[t].ID }))
}

func (s *Source) nameColumn(tasks []int) table.Column {
	return table.Text("name", "Name", "The task's name in the catalogue, or else its id.",
		table.Map(tasks, func(t int) string { return s.tasks[t].Name }))
}

// levelColumn takes indexes of levels, or None.
func (s *Source) levelColumn(meaning string, levels []int) table.Column {
	return table.Label("level", "Level", meaning, table.Map(levels, func(l int) string { return s.level(l).Label }))
}

// phaseColumn takes indexes of phases, or None.
func (s *Source) phaseColumn(meaning string, phases []int) table.Column {
	return table.Label("phase", "Phase", meaning, table.Map(phases, func(p int) string { return s.phase(p).Label }))
}

func (s *Source) taskLevelColumn(tasks []int) table.Column {
	return s.levelColumn("The level that the task belongs to.", table.Map(tasks, func(t int) int { return s.tasks[t].Level }))
}

func (s *Source) level(index int) history.Level {
	if index == history.None {
		return history.Level{}
	}
	return s.log.Catalogue.Levels[index]
}

func (s *Source) phase(index int) history.Phase {
	if index == history.None {
		return history.Phase{Level: history.None}
	}
	return s.log.Catalogue.Phases[index]
}

func indexes(n int) []int { return each(n, func(i int) int { return i }) }
