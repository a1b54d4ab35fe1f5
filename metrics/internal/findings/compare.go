package findings

import (
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/answers"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/metrics/internal/suspects"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Result is this week's findings, set against those of a week earlier.
type Result struct {
	Table *table.Table
	// Notes lists all of them, also those whose findings have gone.
	Notes *table.Table
	// Open counts the new and the continuing findings, and New the new ones.
	Open, New int
	// TasksTested counts the tasks with enough students to be tested.
	TasksTested int
	// Tasks are the indexes of the tasks with open findings, in rank order.
	Tasks  []int
	Quoted Quoted
	// Concepts holds the names of those with an open finding of medium or high severity.
	Concepts map[string]bool
	// Abandoned counts, by task, the students who left for good after failing it. It is nil without dates.
	Abandoned []int32
	// Changes are the edits and the steps, the newest first.
	Changes []changes.Change
	// Groups is nil with fewer than two.
	Groups *groups.Comparison
	// Answers goes by task, and is nil where the log has none.
	Answers  []answers.Task
	Suspects suspects.Result
}

type identity struct {
	kind    schema.FindingKind
	subject subject
}

// Compare ranks the findings and gives each its status. Without dates last is nil, and all are new.
func Compare(now, last *Detected, settings Settings) *Result {
	if last == nil {
		last = &Detected{}
	}
	result := &Result{TasksTested: now.tested, Concepts: map[string]bool{}, Abandoned: now.abandoned, Changes: now.changes, Groups: now.groups}
	result.Answers, result.Suspects = now.answers, now.suspects
	before, present := last.byIdentity(), now.byIdentity()
	for i, f := range now.findings {
		if old, known := before[identity{f.kind, f.subject}]; f.dormant && known && !old.covered {
			now.findings[i].covered = false
		}
	}
	var rows []row
	listed := map[int]bool{history.None: true}
	for _, f := range now.ranked() {
		status := schema.Continuing
		if old, known := before[identity{f.kind, f.subject}]; !known || old.version != f.version || (old.dormant && !f.old) {
			status = schema.New
			result.New++
		}
		rows = append(rows, newRow(f, status, now.catalogue))
		if f.about == schema.AboutConcept && f.severity != schema.Low {
			result.Concepts[f.name] = true
		}
		if !listed[f.task] {
			listed[f.task] = true
			result.Tasks = append(result.Tasks, f.task)
		}
	}
	result.Open = len(rows)
	for _, f := range last.ranked() {
		if _, remains := present[identity{f.kind, f.subject}]; !remains {
			f.evidence = "A week ago: " + strings.ToLower(f.evidence[:1]) + f.evidence[1:]
			f.action = "Nothing for now: it no longer stands out."
			rows = append(rows, newRow(f, schema.Gone, now.catalogue))
		}
	}
	result.Table, result.Notes = tabulate(rows, settings), notesTable(settings.Notes)
	result.Quoted = quotedIn(rows, now.typicalTimes)
	return result
}

func (d *Detected) byIdentity() map[identity]finding {
	findings := make(map[identity]finding, len(d.findings))
	for _, f := range d.findings {
		findings[identity{f.kind, f.subject}] = f
	}
	return findings
}

// ranked returns the findings to show, in their order.
func (d *Detected) ranked() []finding {
	shown := slices.DeleteFunc(slices.Clone(d.findings), func(f finding) bool { return f.covered })
	slices.SortStableFunc(shown, byRank)
	return shown
}
