package findings

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table"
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
	return table.New("findings", "Findings", "What to fix, ranked by how many students it affects. Findings that have gone come last.",
		table.Text("kind", "Kind", "What sort of trouble this is", table.Map(places, func(p place) string { return p.kind })),
		table.Text("task", "Task", "The task's id; empty for a finding about a level, the audience or the data",
			table.Map(places, func(p place) string { return p.task.ID })),
		table.Text("name", "Name", "The task's name", table.Map(places, func(p place) string { return p.task.Name })),
		table.Label("level", "Level", "The level concerned; of two that are out of order, the earlier",
			table.Map(places, func(p place) string { return p.level.Label })),
		table.Label("phase", "Phase", "The phase within the level", table.Map(places, func(p place) string { return p.phase.Label })),
		table.Text("severity", "Severity", "High, medium or low, by the size of the effect",
			table.Map(rows, func(r row) string { return string(r.severity) })),
		table.Text("status", "Status", "New, continuing or gone, against the history of a week earlier",
			table.Map(rows, func(r row) string { return r.status })),
		table.Integer("students", "Students", "How many students it affects; all of them where recent data is missing",
			table.Map(rows, func(r row) int { return r.students })),
		table.Text("evidence", "Evidence", "What the log shows", table.Map(rows, func(r row) string { return r.evidence })),
		table.Text("action", "Action", "What to do about it", table.Map(rows, func(r row) string { return r.action })),
		table.Text("acknowledged", "Acknowledged", "The note that the settings put on this finding", table.Map(places, note)),
	)
}
