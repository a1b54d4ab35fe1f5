package history

import "github.com/apache/arrow-go/v18/arrow"

// Catalogue is every task that was attempted or is on offer, with its levels and phases. All three are in teaching order;
// tasks without a level come last, by id.
type Catalogue struct {
	Tasks  []Task
	Levels []Level
	Phases []Phase
	// Unordered is whether nothing shows that the order of the levels is one of teaching.
	Unordered bool
}

// At returns the item at an index, such as a task's level, and for None an empty one.
func At[T any](items []T, index int) (item T) {
	if index == None {
		return item
	}
	return items[index]
}

// Task is one problem that students attempt.
type Task struct {
	ID    string
	Name  string // the id, where no catalogue names it
	Level int    // index into Levels, or None
	Phase int    // index into Phases, or None
	// Listed is whether any catalogue has the task; Retired, whether the newest has dropped it.
	Listed, Retired bool
	// Concepts are what the solution takes, and GameConcepts what the task's world holds. Both are sorted.
	Concepts, GameConcepts []string
	Edits                  []Edit
	// Formerly is the name that an older catalogue gave this id, with another solution: most likely another task.
	Formerly string
}

// The concepts read from a RoboMission solution. A task with none takes only a sequence of commands.
const (
	ConceptRepeat   = "repeat"
	ConceptWhile    = "while"
	ConceptIf       = "if"
	ConceptElse     = "else"
	ConceptPosition = "position-test"
	ConceptColour   = "colour-test"
)

// Edit is a change to a task from one export's catalogue to the next.
type Edit struct {
	// After and By are the last days of the two exports; the change fell between them.
	After, By arrow.Date32
	Fields    []string // such as "name" or "solution"
}

// Level is a top-level problem set.
type Level struct {
	Label string // as the catalogue numbers it: "7"
	Name  string // "comparing", or ""
}

// Phase is a part of a level whose tasks should be alike in difficulty.
type Phase struct {
	Level int    // index into Levels
	Label string // within its level: "2"
	Name  string
}
