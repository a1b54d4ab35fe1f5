package page

import (
	"cmp"
	"math"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const mostTopics = 200

type everyoneView struct {
	Summary, All     namedRow
	Standing         string
	Levels, Concepts grid
	ListsStudents    bool
}

// againstEveryone sets the chosen groups against the other students. The table's first row is of all tasks.
func againstEveryone(s *source) everyoneView {
	t := s.table(schema.AgainstEveryoneTable)
	standing := func(row int) string {
		return map[schema.Direction]string{schema.Up: "ahead", schema.Down: "behind"}[schema.Standing.At(t.Row(row))]
	}
	difference := show(t, schema.Difference, "Difference").sub("points, 95% interval").with(func(c *cell, row int) {
		c.text = formatDecimal(100*c.value, 0)
		if margin := schema.DifferenceMargin.At(t.Row(row)); !math.IsNaN(margin) {
			c.aside = "± " + formatDecimal(100*margin, 0)
		}
	})
	verdict := show(t, schema.Standing, "Verdict").with(func(c *cell, row int) { c.text = cmp.Or(standing(row), "may be chance") })
	of := func(kind schema.Topic, head string, order func(rows []int) []int) grid {
		rows := rowsWhere(t, func(row int) bool { return schema.TopicKind.At(t.Row(row)) == kind })
		return newGrid(order(rows), show(t, schema.TopicName, head), show(t, schema.Students, "Students"), show(t, schema.Attempts, "First tries"),
			show(t, schema.FirstTryRatio, "This group"), show(t, schema.OthersRatio, "The others"), difference, verdict,
		).outOf(len(rows), string(kind), t).sortable()
	}
	// Counting in margins puts a sure shortfall before a larger one that may be chance.
	shortfall := table.Number("", "", "", table.Map(t.All(), func(r table.Row) float64 {
		if !r.Has(schema.DifferenceMargin) {
			return -math.MaxFloat32
		}
		return -schema.Difference.At(r) / schema.DifferenceMargin.At(r)
	}))
	return everyoneView{
		Summary: namedRow(s.summary), All: namedRow(t.Row(0)), Standing: standing(0), ListsStudents: s.listsStudents(),
		Levels:   of(schema.LevelTopic, "Level", func(rows []int) []int { return first(rows, mostTopics) }),
		Concepts: of(schema.ConceptTopic, "Concept", func(rows []int) []int { return shortlist.Highest(shortfall, rows, mostTopics) }),
	}
}
