package findings

import (
	"fmt"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

// reusedIDs reports tasks whose figures may be another task's.
func (s *survey) reusedIDs() []finding {
	var findings []finding
	for task, t := range s.Tasks {
		if f := s.about(task); t.Formerly != "" && f.students > 0 {
			f.severity = schema.Medium
			f.evidence = fmt.Sprintf("An earlier catalogue gave its id, %s, to %s with another solution, so the attempts of its %s may be at that task.",
				t.ID, t.Formerly, plural(f.students, "student"))
			f.action = "If it is a new task, give it a new id; if it was only rewritten, acknowledge this finding."
			findings = append(findings, f)
		}
	}
	return findings
}

// unlistedTasks reports attempts at tasks that the catalogue lacks, which no level's figures or findings include.
func (s *survey) unlistedTasks() []finding {
	var unlisted []int
	for task, t := range s.Tasks {
		if !t.Listed && t.Level == history.None && s.about(task).students > 0 {
			unlisted = append(unlisted, task)
		}
	}
	if unlisted == nil || !slices.ContainsFunc(s.Tasks, func(t history.Task) bool { return t.Listed }) {
		return nil
	}
	return []finding{{
		subject: aboutData("unlisted tasks"), severity: schema.Low, reach: unlisted, named: named(unlisted), version: len(unlisted),
		evidence: fmt.Sprintf("The catalogue lacks %s with attempts, which no level includes: %s.", plural(len(unlisted), "task"), s.names(unlisted)),
		action:   "Check that the catalogue is current and writes the ids as the attempts do, or leave them out with exclude_tasks.",
	}}
}
