package changes

import (
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// Declared is a change that a user says they made.
type Declared struct {
	// Task is an id or a name.
	Task string
	// Day is the first on which students met the changed task.
	Day  arrow.Date32
	Note string
}

// Mistake is a setting that does not fit the log.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// TaskFinder looks tasks up by id, or else by a name that only one has.
func TaskFinder(tasks []history.Task) func(text string) (int, error) {
	const several = history.None
	index := make(map[string]int, 2*len(tasks))
	for i, task := range tasks {
		if _, taken := index[task.Name]; taken {
			i = several
		}
		index[task.Name] = i
	}
	for i, task := range tasks {
		index[task.ID] = i
	}
	return func(text string) (int, error) {
		switch task, known := index[text]; {
		case !known:
			return 0, Mistake(fmt.Sprintf("settings: [[changes]] names the task %q, which the exports do not have.\n"+
				"Give its id or its name as in tables/tasks.csv.", text))
		case task == several:
			return 0, Mistake(fmt.Sprintf("settings: [[changes]] names the task %q, and several have that name.\nGive its id.", text))
		default:
			return task, nil
		}
	}
}
