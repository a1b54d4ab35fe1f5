package estimate_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"pgregory.net/rapid"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

func TestTriesMatchASearchOfTheLog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := anyLesson(t).attempts
		for i, got := range a.Tries {
			want := estimate.FirstTry
			for j := range i {
				if a.Student[j] == a.Student[i] && a.Task[j] == a.Task[i] {
					want = want&estimate.SolvedBefore | a.Solved[j]*(estimate.SolvedBefore|estimate.LastTrySolved)
				}
			}
			if got != want {
				t.Fatalf("attempt %d has tries %03b, want %03b", i, got, want)
			}
		}
	})
}

func TestBadColumnsAreRefused(t *testing.T) {
	nulls := array.NewInt32Builder(memory.DefaultAllocator)
	nulls.AppendNulls(2)
	good := func() *logBook { return written([3]int{0, 0, 1}, [3]int{1, 1, 0}) }
	for want, spoil := range map[string]func(*estimate.Columns){
		"are required":      func(c *estimate.Columns) { c.Task = nil },
		"has student 1":     func(c *estimate.Columns) { c.Students = 1 },
		"has task -1":       func(c *estimate.Columns) { c.Task.Values()[1] = -1 },
		"has Solved 2":      func(c *estimate.Columns) { c.Solved.Values()[0] = 2 },
		"of one length":     func(c *estimate.Columns) { c.Task = written([3]int{}).columns().Task },
		"without nulls":     func(c *estimate.Columns) { c.Task = nulls.NewInt32Array() },
		"Time must be":      func(c *estimate.Columns) { c.Time = drawn(1, 3, 1, 1).columns().Time },
		"in order of Start": func(c *estimate.Columns) { c.Start = good().startsAfter(time.Hour, 0).columns().Start },
		"a log holds":       func(c *estimate.Columns) { c.Tasks = -1 },
	} {
		columns := good().columns()
		spoil(&columns)
		if _, err := estimate.NewResponses(columns); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestANullTimeIsUnknownWhateverItsSlotHolds(t *testing.T) {
	b := drawn(1, 500, 20, 5)
	times, valid := array.NewFloat32Builder(memory.DefaultAllocator), slices.Repeat([]bool{true, false}, 250)
	times.AppendValues(b.Time, valid)
	columns := b.columns()
	columns.Time = times.NewFloat32Array()
	for i := 1; i < len(b.Time); i += 2 {
		b.Time[i] = float32(math.NaN())
	}
	if diff := differs(replay(t, estimate.RecentForm(), b.responses()), replay(t, estimate.RecentForm(), must(estimate.NewResponses(columns)))); diff != "" {
		t.Error(diff)
	}
}

func TestAHistorysRecordsServeOnlyItsOwnColumns(t *testing.T) {
	b, other := drawn(1, 3000, 200, 10), drawn(2, 2000, 200, 10).columns()
	days := append(make([]arrow.Date32, 2000), slices.Repeat([]arrow.Date32{1}, 1000)...)
	whole := &history.Log{
		Attempts: history.NewAttempts(history.Values{Student: b.Student, Task: b.Task, Solved: b.Solved, Day: days}),
		Students: table.Text("", "", "", make([]string, 200)).Values.(*array.String), Catalogue: history.Catalogue{Tasks: make([]history.Task, 10)},
	}
	beginning := estimate.ColumnsOf(whole.Select(history.Period{Until: new(arrow.Date32(0))}, nil))
	replaced := beginning
	replaced.Solved, replaced.Tries = other.Solved, nil
	for name, columns := range map[string]estimate.Columns{"its own": beginning, "replaced": replaced} {
		plain := estimate.Columns{Student: columns.Student, Task: columns.Task, Solved: columns.Solved, Day: columns.Day, Students: 200, Tasks: 10}
		earlier, fresh := must(estimate.NewResponses(columns)), must(estimate.NewResponses(plain))
		model := estimate.RecentForm()
		if diff := differs(fresh.Tries(), earlier.Tries()) + differs(replay(t, model, fresh), replay(t, model, earlier)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		for task, want := range calibrate(t, fresh).Difficulty {
			if got := calibrate(t, earlier).Difficulty[task]; !near(got, want, 1e-9) {
				t.Errorf("%s: task %d has difficulty %v, want %v", name, task, got, want)
			}
		}
	}
}

func TestValidateNamesTheKeyAndItsRange(t *testing.T) {
	if err := estimate.DefaultSettings().Validate(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*estimate.Settings){
		`models.batch is "month"; it must be attempt, day or week`:         func(s *estimate.Settings) { s.Batch = "month" },
		`models.calibrate_on is ""; it must be first or all`:               func(s *estimate.Settings) { s.CalibrateOn = "" },
		"models.prowise.task_rate is 3; it must be from 0 to 2":            func(s *estimate.Settings) { s.Prowise.TaskRate = 3 },
		"models.maths_garden.bound is 0; it must be from 1 to 10":          func(s *estimate.Settings) { s.MathsGarden.Bound = 0 },
		"models.recent_form.decay is NaN; it must be from 0 to 1":          func(s *estimate.Settings) { s.RecentForm.Decay = math.NaN() },
		"models.maths_garden_adaptive.decay is -1; it must be from 0 to 1": func(s *estimate.Settings) { s.MathsGardenAdaptive.Decay = -1 },
	} {
		settings := estimate.DefaultSettings()
		spoil(&settings)
		if _, err := estimate.Replay(t.Context(), estimate.Prowise(), written().responses(), settings); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
