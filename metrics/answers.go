package metrics

import (
	"example.com/pipeline/metrics/internal/answers"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// answersTable has each task's commonest answers.
func (f *figures) answersTable() *table.Table {
	const mostOfATask = 30
	byTask, reason := f.findings.Answers, "No answer was given by five students."
	if !f.log.Scope.IsWhole() { // the findings' abilities are on the selection's own scale
		byTask = answers.Count(f.log, f.calibration)
	}
	if byTask == nil {
		reason = "The exports have no answers."
	}
	rows, tasks := detailRows(indexes(len(byTask)), func(task int) []answers.Answer {
		return byTask[task].Common[:min(len(byTask[task].Common), mostOfATask)]
	})
	return f.explain(schema.AnswersTable.New(
		f.taskColumn(tasks),
		schema.Answer.With(table.Map(rows, func(a answers.Answer) string { return a.Text })),
		schema.Students.Means("Students who gave it at their first try.").With(table.Map(rows, func(a answers.Answer) int { return a.Count })),
		schema.StudentShare.Means("Their share of the first tries that have an answer.").With(table.Map(rows, func(a answers.Answer) float64 { return a.Share })),
		schema.Correct.With(table.Map(rows, answers.Answer.IsCorrect)),
		schema.Ability.Means("Their mean ability, to judge by their other tasks.").
			With(table.Map(rows, func(a answers.Answer) float64 { return fourDecimals(a.Ability()) })),
		f.nameColumn(tasks),
	), reason)
}
