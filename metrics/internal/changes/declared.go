package changes

import (
	"fmt"
	"time"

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

// Date is a day that the settings file may give with or without quotes. The zero value is none.
type Date struct{ time.Time }

// UnmarshalText reads a date like 2025-03-10.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if d.Time, err = time.Parse(time.DateOnly, string(text)); err != nil {
		return fmt.Errorf("%q is not a date like 2025-03-10", text)
	}
	return nil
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
