package metrics

import (
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The columns that several tables share.

type counted interface{ Total() tally.Outcomes }

func attemptsColumn[Row counted](rows []Row) table.Column {
	return schema.Attempts.With(table.Map(rows, func(row Row) int { return int(row.Total().Attempts) }))
}

func solvedColumn[Row counted](rows []Row) table.Column {
	return schema.Solved.With(table.Map(rows, func(row Row) int { return int(row.Total().Solved) }))
}

func unsolvedColumn[Row counted](rows []Row) table.Column {
	return schema.Unsolved.With(table.Map(rows, func(row Row) int { return int(row.Total().Failed()) }))
}

func successColumn[Row counted](rows []Row) table.Column {
	return schema.SuccessRatio.With(table.Map(rows, func(row Row) float64 { return row.Total().Ratio() }))
}

func (s *source) taskColumn(tasks []int) table.Column {
	return schema.Task.With(table.Map(tasks, func(t int) string { return s.tasks[t].ID }))
}

func (s *source) nameColumn(tasks []int) table.Column {
	return schema.Name.With(table.Map(tasks, func(t int) string { return s.tasks[t].Name }))
}

// levelColumn takes indexes of levels, or None.
func (s *source) levelColumn(key table.Key[string], levels []int) table.Column {
	return key.With(table.Map(levels, func(l int) string { return history.At(s.log.Catalogue.Levels, l).Label }))
}

// phaseColumn takes indexes of phases, or None.
func (s *source) phaseColumn(key table.Key[string], phases []int) table.Column {
	return key.With(table.Map(phases, func(p int) string { return history.At(s.log.Catalogue.Phases, p).Label }))
}

func (s *source) taskLevelColumn(tasks []int) table.Column {
	return s.levelColumn(schema.Level, table.Map(tasks, func(t int) int { return s.tasks[t].Level }))
}

func widen(n int32) int { return int(n) }

func indexes(n int) []int { return each(n, func(i int) int { return i }) }
