package estimate

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
)

// Columns is a log in the order of its attempts. Only Time may hold nulls.
type Columns struct {
	Student, Task *array.Int32     // indexes below Students and Tasks
	Solved        *array.Uint8     // 0 or 1
	Tries         *array.Uint8     // optional; without it the log is taken for the whole history
	Start         *array.Timestamp // optional; never decreasing
	Day           *array.Date32    // optional; the day on which the attempt counts, and without it that of Start
	Time          *array.Float32   // optional; seconds

	Concepts *history.ConceptMap // optional; of these same attempts

	Students, Tasks int
	Zone            *time.Location // of the days of Start; nil is UTC

	// ColumnsOf notes where it took the columns.
	source      *history.Attempts
	sourceTries *array.Uint8
}

// ColumnsOf returns the columns of a history, or of a selection from it.
func ColumnsOf(log *history.Log) Columns {
	a, tries := &log.Attempts, log.Attempts.Tries()
	return Columns{
		Student: a.Student, Task: a.Task, Solved: a.Solved, Tries: tries, Start: a.Start, Day: a.Day, Time: a.Time,
		Concepts: log.ConceptMap(), Students: log.Students.Len(), Tasks: len(log.Catalogue.Tasks), Zone: log.Zone,
		source: a, sourceTries: tries,
	}
}

// Responses is a checked log, grouped by student. It reads the columns' memory in place, shares a history's records,
// and is safe for concurrent use.
type Responses struct {
	attempts        Attempts
	students, tasks int
	records         history.Records
	days            func() []arrow.Date32
	weeks           func() []logWeek
	attempted       func() []bool // by task
}

// NewResponses checks and indexes a log. The columns must outlive the result, unchanged.
func NewResponses(columns Columns) (*Responses, error) {
	if err := columns.check(); err != nil {
		return nil, err
	}
	attempts := columns.attempts()
	if attempts.Tries == nil {
		attempts.Tries = history.MarkTries(attempts.Student, attempts.Task, attempts.Solved)
	}
	r := &Responses{attempts: attempts, students: columns.Students, tasks: columns.Tasks, records: columns.records(attempts)}
	r.attempts.records = &r.records
	r.days, r.weeks, r.attempted = sync.OnceValue(columns.days), sync.OnceValue(r.findWeeks), sync.OnceValue(r.findAttempted)
	return r, nil
}

// records are the history's own, unless the caller has put other columns in the place of its.
func (c Columns) records(attempts Attempts) history.Records {
	if a := c.source; a != nil && c.Student == a.Student && c.Task == a.Task && c.Solved == a.Solved && c.Tries == c.sourceTries {
		return a.Records()
	}
	return history.NewRecords(history.Values{Student: attempts.Student, Task: attempts.Task, Solved: attempts.Solved, Tries: attempts.Tries})
}

// Len is the number of attempts.
func (r *Responses) Len() int { return r.attempts.Len() }

// Tries holds FirstTry, SolvedBefore and LastTrySolved for each attempt. Callers must not change it.
func (r *Responses) Tries() []uint8 { return r.attempts.Tries }

func (r *Responses) findAttempted() []bool {
	attempted := make([]bool, r.tasks)
	for _, task := range r.attempts.Task {
		attempted[task] = true
	}
	return attempted
}

func (c Columns) attempts() Attempts {
	attempts := Attempts{Student: c.Student.Values(), Task: c.Task.Values(), Solved: c.Solved.Values(), Concepts: c.Concepts}
	if c.Tries != nil {
		attempts.Tries = c.Tries.Values()
	}
	if c.Time != nil {
		attempts.Time = nullsAsNaN(c.Time)
	}
	return attempts
}

// nullsAsNaN copies the column only if a null slot holds something that reads as a time.
func nullsAsNaN(column *array.Float32) []float32 {
	values, copied := column.Values(), false
	if column.NullN() == 0 {
		return values
	}
	for i := range values {
		if column.IsNull(i) && values[i] >= 0 {
			if !copied {
				values, copied = slices.Clone(values), true
			}
			values[i] = float32(math.NaN())
		}
	}
	return values
}

func (c Columns) check() error {
	if err := c.checkShape(); err != nil {
		return err
	}
	tasks, solved := c.Task.Values(), c.Solved.Values()
	for i, student := range c.Student.Values() {
		switch {
		case uint(student) >= uint(c.Students):
			return fmt.Errorf("estimate: attempt %d has student %d, but Students is %d", i, student, c.Students)
		case uint(tasks[i]) >= uint(c.Tasks):
			return fmt.Errorf("estimate: attempt %d has task %d, but Tasks is %d", i, tasks[i], c.Tasks)
		case solved[i] > 1:
			return fmt.Errorf("estimate: attempt %d has Solved %d, not 0 or 1", i, solved[i])
		}
	}
	if c.Start != nil && !slices.IsSorted(c.Start.Values()) {
		return errors.New("estimate: the attempts are not in order of Start")
	}
	return nil
}

func (c Columns) checkShape() error {
	if c.Student == nil || c.Task == nil || c.Solved == nil {
		return errors.New("estimate: the Student, Task and Solved columns are required")
	}
	n := c.Student.Len()
	if n > math.MaxInt32 || uint(c.Students) > math.MaxInt32 || uint(c.Tasks) > history.MaxTasks {
		return fmt.Errorf("estimate: a log holds 0 to %d attempts and students, and 0 to %d tasks", math.MaxInt32, history.MaxTasks)
	}
	if !complete(c.Student, n) || !complete(c.Task, n) || !complete(c.Solved, n) ||
		c.Tries != nil && !complete(c.Tries, n) || c.Start != nil && !complete(c.Start, n) || c.Day != nil && !complete(c.Day, n) {
		return errors.New("estimate: Student, Task, Solved, Tries, Start and Day must be of one length, without nulls")
	}
	if c.Time != nil && c.Time.Len() != n {
		return errors.New("estimate: Time must be as long as the other columns")
	}
	return nil
}

func complete(column arrow.Array, length int) bool {
	return column.Len() == length && column.NullN() == 0
}
