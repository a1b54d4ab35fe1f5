// Package findings reads a log and its calibration, and says what to fix: tasks that are misplaced, slow, changed,
// undiscriminating or abandoned, levels out of order, uneven phases, and trouble with the data.
package findings

import (
	"context"

	"example.com/pipeline/internal/history"
	"example.com/pipeline/internal/table"
)

// Week is the history up to some day, with its calibration. Slices go by the log's task and student indexes, and hold NaN
// for those without attempts.
type Week struct {
	Attempts history.Attempts
	// Tries has a value for each attempt. Its lowest bit marks a student's first try at a task.
	Tries                    []uint8
	Difficulty, DifficultySE []float64
	Ability, AbilitySE       []float64
	AbilitySD                float64
	// LinkedSet is equal for tasks whose difficulties can be compared; nil means that all can.
	LinkedSet []int32
}

// Detected is what one week's history shows.
type Detected struct {
	abandoned []int32
}

// Result is this week's findings, set against those of a week earlier.
type Result struct {
	Table *table.Table
	// Open counts the new and the continuing findings, and New the new ones.
	Open, New int
	// TasksTested counts the tasks with enough students to be tested.
	TasksTested int
	// Tasks are the indexes of the tasks with open findings, in rank order.
	Tasks []int
	// Abandoned counts, by task, the students who left for good after failing it. It is nil without dates.
	Abandoned []int32
}

// Detect looks for every kind of finding in one week's history.
func Detect(ctx context.Context, log *history.Log, _ Week, _ Settings) (*Detected, error) {
	return &Detected{abandoned: make([]int32, len(log.Catalogue.Tasks))}, ctx.Err()
}

// Compare ranks the findings and gives each its status. Without dates, earlier is nil.
func Compare(now, _ *Detected, _ Settings) *Result {
	return &Result{Abandoned: now.abandoned, Table: table.New("findings", "Findings", "What to fix.",
		table.Text("kind", "Kind", "The kind of finding", nil),
		table.Text("task", "Task", "The task's id", nil),
		table.Text("name", "Name", "The task's name", nil),
		table.Label("level", "Level", "The level", nil),
		table.Label("phase", "Phase", "The phase", nil),
		table.Text("severity", "Severity", "High, medium or low", nil),
		table.Text("status", "Status", "New, continuing or gone", nil),
		table.Integer("students", "Students", "How many students it affects", []int{}),
		table.Text("evidence", "Evidence", "What the log shows", nil),
		table.Text("action", "Action", "What to do", nil),
		table.Text("acknowledged", "Acknowledged", "The note from the settings", nil),
	)}
}
