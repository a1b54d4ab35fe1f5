package findings

import (
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/table"
)

// AddedByHand begins the id of a note that somebody added without a finding.
const AddedByHand = "added-"

// Fixes are the changes that notes declare: each day of a fix that belongs to one of the tasks. A note that was added by
// hand belongs to the task that its subject names.
func Fixes(notes []Note, tasks []history.Task) (fixes []changes.Declared) {
	notes = table.Filter(notes, func(n Note) bool { return n.Day() != table.Missing })
	if len(notes) == 0 {
		return nil
	}
	find, byHash := changes.TaskFinder(tasks), make(map[string]string, len(tasks))
	for _, task := range tasks {
		byHash[taskHash(task.ID)] = task.ID
	}
	for _, note := range notes {
		declare := func(task string) {
			fixes = append(fixes, changes.Declared{Task: task, Day: note.Day(), Note: note.Text})
		}
		if task, err := find(strings.TrimSpace(note.Subject)); err == nil && strings.HasPrefix(note.ID, AddedByHand) {
			declare(tasks[task].ID)
		}
		for part := range strings.SplitSeq(note.ID, "-") {
			if task, isTask := byHash[part]; isTask {
				declare(task)
			}
		}
	}
	return fixes
}
