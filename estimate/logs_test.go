package estimate_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
)

// TestMain fixes the seed of the property tests; -rapid.seed tries another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// logBook is a log being written.
type logBook struct {
	history.Values
	students, tasks int
	lists           []string // the texts of the Concepts attribute
}

func (b *logBook) add(student, task int, solved bool) {
	b.Student, b.Task, b.Solved = append(b.Student, int32(student)), append(b.Task, int32(task)), append(b.Solved, 0)
	if solved {
		b.Solved[len(b.Solved)-1] = 1
	}
	b.students, b.tasks = max(b.students, student+1), max(b.tasks, task+1)
}

// name gives the latest attempt its concepts, as a cell would list them.
func (b *logBook) name(list string) {
	if b.Attributes == nil {
		b.Attributes = map[history.Attribute][]int32{}
	}
	index := slices.Index(b.lists, list)
	if index < 0 {
		index, b.lists = len(b.lists), append(b.lists, list)
	}
	b.Attributes[history.Concepts] = append(b.Attributes[history.Concepts], int32(index))
}

// withConcepts deals the tasks out to some concepts.
func (b *logBook) withConcepts(concepts int) *logBook {
	for _, task := range b.Task {
		b.name(fmt.Sprintf("%03d", int(task)%concepts))
	}
	return b
}

func (b *logBook) logOf(a history.Attempts) *history.Log {
	ids := array.NewStringBuilder(memory.DefaultAllocator)
	ids.AppendEmptyValues(b.students)
	return &history.Log{
		Attempts: a, Students: ids.NewStringArray(), Catalogue: history.Catalogue{Tasks: make([]history.Task, b.tasks)},
		Dictionaries: map[history.Attribute][]string{history.Concepts: b.lists},
	}
}

func (b *logBook) log() *history.Log { return b.logOf(history.NewAttempts(b.Values)) }

// written takes each attempt as student, task and outcome.
func written(attempts ...[3]int) *logBook {
	var b logBook
	for _, attempt := range attempts {
		b.add(attempt[0], attempt[1], attempt[2] == 1)
	}
	return &b
}

var monday = time.Date(2025, time.January, 6, 0, 0, 0, 0, time.UTC)

func (b *logBook) startsAfter(offsets ...time.Duration) *logBook {
	for _, offset := range offsets {
		b.Start = append(b.Start, arrow.Timestamp(monday.Add(offset).UnixMicro()))
	}
	return b
}

// drawn is ten weeks from the Rasch model, with tasks at random and fifty students at work at a time.
func drawn(seed uint64, attempts, students, tasks int) *logBook {
	random := rand.New(rand.NewPCG(seed, 0))
	abilities := make([]float64, students)
	for student := range abilities {
		abilities[student] = random.NormFloat64()
	}
	b := &logBook{students: students, tasks: tasks}
	for i := range attempts {
		student, task := (i*students/attempts+random.IntN(50))%students, random.IntN(tasks)
		b.add(student, task, random.Float64() < logistic(abilities[student]+2-3*float64(task)/float64(tasks)))
		b.startsAfter(70 * 24 * time.Hour / time.Duration(attempts) * time.Duration(i))
		b.Time = append(b.Time, float32(60*math.Exp(random.NormFloat64()/2-abilities[student]/4)))
	}
	return b
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (b *logBook) columns() estimate.Columns { return b.columnsOf(history.NewAttempts(b.Values)) }

func (b *logBook) columnsOf(a history.Attempts) estimate.Columns {
	return estimate.Columns{
		Student: a.Student, Task: a.Task, Solved: a.Solved, Start: a.Start, Day: a.Day, Time: a.Time,
		Concepts: b.logOf(a).ConceptMap(), Students: b.students, Tasks: b.tasks,
	}
}

// firstColumns is the first n attempts, over the same memory.
func (b *logBook) firstColumns(n int) estimate.Columns {
	return b.columnsOf(history.NewAttempts(history.Values{
		Student: b.Student[:n], Task: b.Task[:n], Solved: b.Solved[:n], Start: b.Start[:n], Time: b.Time[:n],
	}))
}

func (b *logBook) responses() *estimate.Responses { return must(estimate.NewResponses(b.columns())) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// differs compares results exactly, taking NaN for a value like any other.
func differs[T any](want, got T, options ...cmp.Option) string {
	return cmp.Diff(want, got, append(options, cmpopts.EquateNaNs(), cmpopts.IgnoreUnexported(estimate.Calibration{}))...)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func everyModel(t *testing.T, test func(*testing.T, estimate.Model)) {
	for _, model := range append(estimate.Models(), estimate.MathsGardenTimed(), estimate.SuccessRatio()) {
		t.Run(model.Name, func(t *testing.T) { test(t, model) })
	}
}
