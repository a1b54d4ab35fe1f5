package estimate_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"example.com/pipeline/estimate"
)

// evenTutor has phases of one size, two to a level, and a median of 100 seconds for every task.
func evenTutor(tasks, phaseSize int, retired ...int) *estimate.Tutor {
	c := estimate.Curriculum{MedianTime: slices.Repeat([]float64{100}, tasks)}
	for task := range tasks {
		c.TaskPhase, c.Retired = append(c.TaskPhase, int32(task/phaseSize)), append(c.Retired, slices.Contains(retired, task))
		if task%phaseSize == 0 {
			c.PhaseLevel = append(c.PhaseLevel, int32(task/phaseSize/2))
		}
	}
	return must(estimate.NewTutor(c))
}

func TestPerformanceClasses(t *testing.T) {
	for seconds, want := range map[float32]estimate.Performance{
		0: estimate.Excellent, 75: estimate.Excellent, 75.1: estimate.Good, 150: estimate.Good, 150.1: estimate.Poor,
		float32(math.NaN()): estimate.Poor, -1: estimate.Poor,
	} {
		if got := evenTutor(1, 1).Performance(0, seconds); got != want {
			t.Errorf("%v seconds is class %d, want %d", seconds, got, want)
		}
	}
}

func TestSolvesToMasterAPhase(t *testing.T) {
	for size := 1; size <= 70; size++ {
		for performance, want := range map[estimate.Performance]int{estimate.Excellent: 1, estimate.Good: min(2, size), estimate.Poor: size} {
			progress, solves := evenTutor(2*size, size).NewProgress(), 0
			for ; progress.Phase() == 0; solves++ {
				task := progress.NextTask(1)
				progress.Solve(task, performance)
				progress.Solve(task, estimate.Excellent) // only the first solve counts
			}
			if solves != want || progress.PhaseSkill(0) != 1 || progress.LevelSkill(0) != 0.5 {
				t.Errorf("%d tasks, class %d: %d solves to skill %v, want %d", size, performance, solves, progress.PhaseSkill(0), want)
			}
		}
	}
}

func TestRetiredTasksAreNeverOffered(t *testing.T) {
	progress := evenTutor(9, 3, 1, 3, 4, 5).NewProgress()
	var offered []int32
	for task := progress.NextTask(1); task != estimate.None; task = progress.NextTask(1) {
		offered = append(offered, task)
		progress.Solve(task, estimate.Poor)
	}
	if slices.Sort(offered); !slices.Equal(offered, []int32{0, 2, 6, 7, 8}) || progress.LevelSkill(0) != 1 {
		t.Errorf("offered %v; level skill %v", offered, progress.LevelSkill(0))
	}
}

func TestNextTaskIsUniformAndStaysUntilSolved(t *testing.T) {
	counts, progress := make([]float64, 5), evenTutor(5, 5).NewProgress()
	for seed := range uint64(8000) {
		progress.Reset()
		progress.Solve(2, estimate.Poor)
		task := progress.NextTask(seed)
		counts[task]++
		if progress.Solve((task+1)%5, estimate.Poor); progress.NextTask(seed) != task {
			t.Fatalf("seed %d: solving another task changed the next one", seed)
		}
	}
	for task, want := range []float64{2000, 2000, 0, 2000, 2000} {
		if !near(counts[task], want, want/15) {
			t.Errorf("draws %v", counts)
		}
	}
}

func TestTutorReplay(t *testing.T) {
	b := written(
		[3]int{0, 0, 1}, // excellent: on to phase 1
		[3]int{1, 4, 1}, // excellent, but ahead of the tutor
		[3]int{0, 2, 0},
		[3]int{1, 0, 1}, // no time, so poor
		[3]int{0, 2, 1}, // good
		[3]int{1, 0, 1}, // solved before
		[3]int{0, 3, 1}, // poor: level 0 is mastered
		[3]int{0, 5, 1}, // excellent: all is mastered
		[3]int{0, 1, 0},
	)
	b.Time = []float32{10, 10, 10, float32(math.NaN()), 100, 10, 900, 10, 10}
	got := must(evenTutor(6, 2).Replay(t.Context(), b.responses(), nil, estimate.DefaultSettings()))
	want := &estimate.Mastery{
		Level: []int32{estimate.None, 0}, Phase: []int32{estimate.None, 0}, NextTask: []int32{estimate.None, 1},
		LevelSkill: []float64{math.NaN(), 0.25}, PhaseSkill: []float64{math.NaN(), 0.5},
		Phases: []estimate.PhaseCounts{
			{Reached: 2, Mastered: 1, Guided: 4, Followed: 3, Solves: [3]int{1, 0, 1}},
			{Reached: 1, Mastered: 1, Guided: 3, Followed: 3, Solves: [3]int{1, 1, 0}},
			{Reached: 1, Mastered: 2, Guided: 1, Followed: 1, Solves: [3]int{0, 0, 2}},
		},
		LevelMastered: []int{1, 2},
	}
	if diff := differs(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNextTaskGoesByIdAndSeed(t *testing.T) {
	next := func(firstID int, seed int64) []int32 {
		b, ids := &logBook{tasks: 9}, array.NewStringBuilder(memory.DefaultAllocator)
		for id := firstID; id < 40; id++ {
			b.add(id-firstID, 0, false)
			ids.Append(strconv.Itoa(id))
		}
		settings := estimate.DefaultSettings()
		settings.Seed = seed
		return must(evenTutor(9, 9).Replay(t.Context(), b.responses(), ids.NewStringArray(), settings)).NextTask
	}
	if !slices.Equal(next(0, 1)[5:], next(5, 1)) || slices.Equal(next(0, 1), next(0, 2)) {
		t.Errorf("next tasks %v; without five students %v; with another seed %v", next(0, 1), next(5, 1), next(0, 2))
	}
}

func TestBadCurriculaAreRefused(t *testing.T) {
	for name, c := range map[string]estimate.Curriculum{
		"unknown phase":       {TaskPhase: []int32{1}, PhaseLevel: []int32{0}},
		"levels out of order": {PhaseLevel: []int32{1, 0}},
		"phase with no level": {PhaseLevel: []int32{estimate.None}},
		"too few medians":     {TaskPhase: []int32{0, 0}, PhaseLevel: []int32{0}, MedianTime: []float64{1}},
	} {
		if _, err := estimate.NewTutor(c); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := evenTutor(6, 2).Replay(t.Context(), written([3]int{}).responses(), nil, estimate.DefaultSettings()); err == nil {
		t.Error("a log of other tasks was replayed")
	}
}
