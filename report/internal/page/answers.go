package page

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// answerGrid shows the commonest wrong answers among a task's rows, below the commonest right one to compare them with.
func answerGrid(t *table.Table, rows []int) grid {
	const mostWrong = 5
	isRight := schema.Correct.In(t).At
	wrong := slices.DeleteFunc(slices.Clone(rows), isRight)
	if len(wrong) == 0 {
		return grid{}
	}
	right := table.Filter(rows, isRight)
	answer := show(t, schema.Answer, "Commonest answers").sub("at the first try").with(func(c *cell, row int) {
		if isRight(row) {
			c.class, c.aside = c.class+" best", "marked right"
		}
	})
	return newGrid(slices.Concat(first(right, 1), first(wrong, mostWrong)), answer, show(t, schema.Students, "Students"),
		show(t, schema.StudentShare, "Share").barred(1), show(t, schema.Ability, "Their ability").sub("logits").decimals(2))
}
