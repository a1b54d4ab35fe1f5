package page

import "example.com/pipeline/table/schema"

// fold splits a long list into the items that stand open and those that fold away.
func fold[T any](items []T) (leading, rest []T) {
	const open, fewestFolded = 12, 3
	if len(items) < open+fewestFolded {
		return items, nil
	}
	return items[:open], items[open:]
}

type findingsView struct {
	Summary            namedRow
	Leading, Rest      []*entry
	Acknowledged, Gone []*entry
	Omitted            int
	Log                logFacts
	Concepts           conceptCounts
	// Hardest and Abandoned stand in for comparisons within a level, when there are no levels.
	Hardest, Abandoned grid
	LeastStudents      int
}

func findings(s *source) findingsView {
	lists := s.findings
	view := findingsView{
		Summary: namedRow(s.summary), Acknowledged: first(lists.Acknowledged, mostClosed), Gone: first(lists.Gone, mostClosed),
		LeastStudents: s.tasks.LeastStudents, Concepts: s.concepts.counts(), Log: s.facts(),
		Omitted: len(lists.Open) + len(lists.Acknowledged) + len(lists.Gone) - len(lists.shown()),
	}
	view.Leading, view.Rest = fold(first(lists.Open, mostOpen))
	if s.table(schema.LevelsTable).Rows() == 0 {
		t, name := s.tasks.table, s.tasks.nameField()
		students, success := show(t, schema.Students, "Students"), show(t, schema.SuccessRatio, "Success")
		if s.retries() {
			success = show(t, schema.FirstTryRatio, "Success").sub("first try")
		}
		view.Hardest = newGrid(s.tasks.Hardest, name, students, success, s.tasks.difficultyField())
		view.Abandoned = newGrid(s.tasks.Abandoned, name, students, success, show(t, schema.Abandoned, "Left here").sub("students"))
	}
	return view
}
