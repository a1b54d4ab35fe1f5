package findings

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// place is a finding's subject as the catalogue has it. What does not apply is empty.
type place struct {
	kind  string
	task  history.Task
	level history.Level
	phase history.Phase
}

func locate(about subject, catalogue history.Catalogue) place {
	return place{
		kind: about.kind, task: at(catalogue.Tasks, about.task),
		level: at(catalogue.Levels, about.level), phase: at(catalogue.Phases, about.phase),
	}
}

func at[T any](items []T, index int) (item T) {
	if index == history.None {
		return item
	}
	return items[index]
}

func (a Acknowledgement) matches(p place) bool {
	fits := func(given Label, label, name string) bool {
		return given == "" || string(given) == label || string(given) == name
	}
	if a.Task == "" && a.Level != "" && p.task.ID != "" {
		return false
	}
	return (a.Kind == "" || a.Kind == p.kind) && fits(a.Task, p.task.ID, p.task.Name) &&
		fits(a.Level, p.level.Label, p.level.Name) && fits(a.Phase, p.phase.Label, p.phase.Name)
}

func tabulate(rows []row, catalogue history.Catalogue, acknowledged []Acknowledgement) *table.Table {
	places := table.Map(rows, func(r row) place { return locate(r.subject, catalogue) })
	note := func(p place) string {
		for _, a := range acknowledged {
			if a.matches(p) {
				return a.Note
			}
		}
		return ""
	}
	return schema.FindingsTable.New(
		schema.Kind.With(table.Map(places, func(p place) schema.FindingKind { return schema.FindingKind(p.kind) })),
		schema.Task.Means("The task's id; empty for a finding about a level, the audience or the data").
			With(table.Map(places, func(p place) string { return p.task.ID })),
		schema.Name.Means("The task's name").With(table.Map(places, func(p place) string { return p.task.Name })),
		schema.Level.Means("The level concerned; of two that are out of order, the earlier").
			With(table.Map(places, func(p place) string { return p.level.Label })),
		schema.Phase.Means("The phase within the level").With(table.Map(places, func(p place) string { return p.phase.Label })),
		schema.Severity.With(table.Map(rows, func(r row) schema.FindingSeverity { return schema.FindingSeverity(r.severity) })),
		schema.Status.With(table.Map(rows, func(r row) schema.FindingStatus { return schema.FindingStatus(r.status) })),
		schema.Students.Means("How many students it affects; all of them where recent data is missing").
			With(table.Map(rows, func(r row) int { return r.students })),
		schema.Evidence.With(table.Map(rows, func(r row) string { return r.evidence })),
		schema.Action.With(table.Map(rows, func(r row) string { return r.action })),
		schema.Acknowledged.With(table.Map(places, note)),
	)
}
