package simulate

import (
	"context"
	"strconv"
	"time"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"example.com/pipeline/history"
)

// Truth is what a log was drawn from, by the log's indexes.
type Truth struct {
	// Difficulty includes planted faults, but for the late change of a changed task. It is as after any edit.
	Difficulty []float64
	Students   []Student
	Concepts   []Concept
	Faults     []Fault
}

// Generate makes in memory the log that reading Write's exports gives. It has no account of files.
func Generate(o Options) (*history.Log, *Truth, error) {
	w, err := newWorld(o)
	if err != nil {
		return nil, nil, err
	}
	c := collector{options: w.Options, ids: array.NewStringBuilder(memory.DefaultAllocator)}
	c.values.Attributes = map[history.Attribute][]int32{}
	if err := w.run(context.Background(), c.add); err != nil {
		return nil, nil, err
	}
	truth := &Truth{Students: c.students, Faults: w.course.faults}
	for _, t := range w.course.tasks {
		truth.Difficulty = append(truth.Difficulty, t.difficulty)
	}
	for _, k := range w.course.concepts {
		truth.Concepts = append(truth.Concepts, k.Concept)
	}
	return &history.Log{
		Attempts: history.NewAttempts(c.values), Students: c.ids.NewStringArray(),
		Catalogue: w.course.catalogue, Zone: time.UTC, HasClock: true,
		Dictionaries: map[history.Attribute][]string{history.Group: groupNames(w.Groups)},
	}, truth, nil
}

// collector gathers days into columns, and indexes the students in the order of their first attempts.
type collector struct {
	options  Options
	values   history.Values
	ids      *array.StringBuilder
	students []Student
	index    []int32 // by number
}

func (c *collector) add(b *batch) error {
	known := len(c.index)
	for range b.newcomers {
		c.index = append(c.index, history.None)
	}
	v := &c.values
	for _, a := range b.attempts {
		if c.index[a.student] == history.None {
			c.index[a.student] = int32(len(c.students))
			c.students = append(c.students, b.newcomers[int(a.student)-known])
			c.ids.Append(strconv.Itoa(int(a.student) + 1))
		}
		v.Student, v.Task, v.Solved = append(v.Student, c.index[a.student]), append(v.Task, a.task), append(v.Solved, a.outcome())
		v.Start, v.Day, v.Time = append(v.Start, b.start(a)), append(v.Day, b.date), append(v.Time, float32(a.seconds))
		if c.options.Groups > 0 {
			c.set(history.Group, a.group)
		}
		if c.options.Efforts {
			c.set(history.Edits, a.edits)
			c.set(history.Executions, a.executions)
		}
	}
	return nil
}

func (c *collector) set(attribute history.Attribute, value int32) {
	c.values.Attributes[attribute] = append(c.values.Attributes[attribute], value)
}
