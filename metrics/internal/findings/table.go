package findings

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// row is a finding with its status, and its subject as the catalogue has it. What does not apply is empty.
type row struct {
	finding
	status schema.FindingStatus
	label  string
	task   history.Task
	level  history.Level
	phase  history.Phase
}

func newRow(f finding, status schema.FindingStatus, catalogue history.Catalogue) row {
	return row{
		finding: f, status: status, label: f.label(catalogue),
		task: history.At(catalogue.Tasks, f.task), level: history.At(catalogue.Levels, f.level), phase: history.At(catalogue.Phases, f.phase),
	}
}

func (a Acknowledgement) matches(r row) bool {
	fits := func(given Label, label, name string) bool {
		return given == "" || string(given) == label || string(given) == name
	}
	if a.Task == "" && a.Level != "" && r.about == schema.AboutTask {
		return false
	}
	return (a.ID == "" || a.ID == r.id()) && (a.Kind == "" || a.Kind == string(r.kind)) && (a.Concept == "" || string(a.Concept) == r.concept()) &&
		fits(a.Task, r.task.ID, r.task.Name) && fits(a.Level, r.level.Label, r.level.Name) && fits(a.Phase, r.phase.Label, r.phase.Name)
}

func tabulate(rows []row, settings Settings) *table.Table {
	note := func(r row) string {
		for _, a := range settings.Acknowledge {
			if a.matches(r) {
				return a.Note
			}
		}
		return ""
	}
	return schema.FindingsTable.New(
		schema.Kind.With(table.Map(rows, func(r row) schema.FindingKind { return r.kind })),
		schema.Task.Means("The task's id; empty for a finding about anything else").
			With(table.Map(rows, func(r row) string { return r.task.ID })),
		schema.Name.Means("The task's name").With(table.Map(rows, func(r row) string { return r.task.Name })),
		schema.Level.Means("The level concerned; of two that are out of order, the earlier").
			With(table.Map(rows, func(r row) string { return r.level.Label })),
		schema.Phase.Means("The phase within the level").With(table.Map(rows, func(r row) string { return r.phase.Label })),
		schema.Severity.With(table.Map(rows, func(r row) schema.FindingSeverity { return r.severity })),
		schema.Status.With(table.Map(rows, func(r row) schema.FindingStatus { return r.status })),
		schema.Students.Means("How many students it affects; all of them where recent data is missing").
			With(table.Map(rows, func(r row) int { return r.students })),
		schema.Evidence.With(table.Map(rows, func(r row) string { return r.evidence })),
		schema.Action.With(table.Map(rows, func(r row) string { return r.action })),
		schema.Acknowledged.With(table.Map(rows, note)),
		schema.About.With(table.Map(rows, func(r row) schema.FindingAbout { return r.about })),
		schema.Subject.With(table.Map(rows, func(r row) string { return r.label })),
		schema.Concept.Means("The concept's name; empty unless the finding is about one").With(table.Map(rows, row.concept)),
		schema.Group.Means("The group for which an unfair task differs").With(table.Map(rows, row.group)),
	).Add(noteColumns(rows, settings.Notes)...)
}
