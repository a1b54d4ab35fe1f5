package estimate_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"example.com/pipeline/estimate"
)

func calibrate(t testing.TB, log *estimate.Responses) *estimate.Calibration {
	return must(estimate.Calibrate(t.Context(), log, estimate.DefaultSettings()))
}

type reporter interface {
	Helper()
	Fatalf(string, ...any)
}

// wantSound checks that the fit is at rest, and finite for exactly those with attempts.
func wantSound(t reporter, b *logBook, c *estimate.Calibration) {
	t.Helper()
	if !c.Converged {
		t.Fatalf("not at rest after %d passes", c.Passes)
	}
	check := func(indexes []int32, estimates []float64, positive ...[]float64) {
		attempted := make([]bool, len(estimates))
		for _, index := range indexes {
			attempted[index] = true
		}
		for i, value := range estimates {
			if attempted[i] && !near(value, 0, 29) || !attempted[i] && !math.IsNaN(value) {
				t.Fatalf("estimate %d is %v", i, value)
			}
			for k, figures := range positive {
				if attempted[i] != (figures[i] > 0 && !math.IsInf(figures[i], 0)) {
					t.Fatalf("figure %d of estimate %d is %v", k, i, figures[i])
				}
			}
		}
	}
	check(b.Task, c.Difficulty, c.DifficultySE, c.LocalSE, c.Infit, c.Outfit)
	check(b.Student, c.Ability, c.AbilitySE)
}

func crossed(students, tasks int, solved func(student, task int) bool) *logBook {
	var b logBook
	for i := range students * tasks {
		b.add(i/tasks, i%tasks, solved(i/tasks, i%tasks))
	}
	return &b
}

func TestAwkwardLogsCalibrate(t *testing.T) {
	var loners, strangers logBook
	for i := range 3000 {
		loners.add(i, i%7, i%3 > 0)
		strangers.add(i/3, i, i%5 > 0)
	}
	for name, b := range map[string]*logBook{
		"empty":                  {students: 2, tasks: 2},
		"one attempt":            written([3]int{1, 1, 1}),
		"all solved":             crossed(500, 30, func(int, int) bool { return true }),
		"all failed":             crossed(500, 3, func(int, int) bool { return false }),
		"one student":            crossed(1, 5000, func(_, task int) bool { return task%4 > 0 }),
		"one task":               crossed(5000, 1, func(student, _ int) bool { return student%4 > 0 }),
		"perfectly ordered":      crossed(300, 30, func(student, task int) bool { return student/10 > task }),
		"students all or none":   crossed(300, 20, func(student, _ int) bool { return student%2 == 0 }),
		"tasks all or none":      crossed(300, 20, func(_, task int) bool { return task%2 == 0 }),
		"students all alike":     crossed(300, 20, func(student, task int) bool { return (student+task)%2 == 0 }),
		"one attempt a student":  &loners,
		"no task in common":      &strangers,
		"two attempts to a task": drawn(1, 10_000, 1000, 5000),
	} {
		t.Run(name, func(t *testing.T) { wantSound(t, b, calibrate(t, b.responses())) })
	}
}

func TestAnyLogCalibrates(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		l, settings := anyLesson(rt), estimate.DefaultSettings()
		settings.CalibrateOn = rapid.SampledFrom([]estimate.Selection{estimate.FirstAttempts, estimate.AllAttempts}).Draw(rt, "on")
		b := &logBook{students: l.students, tasks: l.tasks}
		b.Student, b.Task, b.Solved, b.Time = l.attempts.Student, l.attempts.Task, l.attempts.Solved, l.attempts.Time
		wantSound(rt, b, must(estimate.Calibrate(t.Context(), b.responses(), settings)))
	})
}

func TestRetriesCountOnlyWhenAsked(t *testing.T) {
	b := crossed(100, 3, func(student, task int) bool { return (student+task)%4 == 0 })
	before := calibrate(t, b.responses())
	for student := range 100 {
		b.add(student, 0, true)
	}
	settings := estimate.DefaultSettings()
	settings.CalibrateOn = estimate.AllAttempts
	first, all := calibrate(t, b.responses()), must(estimate.Calibrate(t.Context(), b.responses(), settings))
	if !near(first.Difficulty[0], before.Difficulty[0], 1e-9) || all.Difficulty[0] > first.Difficulty[0]-1 || all.Responses[0] != 200 {
		t.Errorf("difficulty %v without retries, %v on first tries, %v on all", before.Difficulty[0], first.Difficulty[0], all.Difficulty[0])
	}
}

func TestLinkedSetsAreNumberedBySize(t *testing.T) {
	b := written([3]int{0, 0, 1}, [3]int{1, 4, 0}, [3]int{1, 5, 1}, [3]int{2, 2, 1}, [3]int{2, 3, 0}, [3]int{3, 5, 1}, [3]int{3, 3, 1})
	c := calibrate(t, b.responses())
	if want := []int32{1, estimate.None, 0, 0, 0, 0}; c.LinkedSets != 2 || !slices.Equal(c.LinkedSet, want) {
		t.Errorf("%d sets %v, want %v", c.LinkedSets, c.LinkedSet, want)
	}
}

// Few students on many tasks leave the origin of the scale the larger part of the error.
func TestErrorsMatchTheScatterOverRepeatedLogs(t *testing.T) {
	for _, tasks := range []int{40, 200} {
		var gaps, errors, localGaps, localErrors []float64
		for seed := range uint64(150) {
			random, ability := rand.New(rand.NewPCG(seed, 1)), 0.0
			c := calibrate(t, crossed(100, tasks, func(_, task int) bool {
				if task == 0 {
					ability = 2.5 * random.NormFloat64()
				}
				return random.Float64() < logistic(ability)
			}).responses())
			gaps, errors = append(gaps, c.Difficulty...), append(errors, c.DifficultySE...)
			localGaps, localErrors = append(localGaps, stat.StdDev(c.Difficulty, nil)), append(localErrors, c.LocalSE...)
		}
		whole, local := stat.StdDev(gaps, nil)/stat.Mean(errors, nil), stat.Mean(localGaps, nil)/stat.Mean(localErrors, nil)
		if !near(whole, 1, 0.07) || !near(local, 1, 0.07) {
			t.Errorf("%d tasks: the scatter is %.2f times the error, and within a log %.2f times the local error", tasks, whole, local)
		}
	}
}

func TestMeanAbilityIsZeroOnASparseLog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	c := calibrate(t, crossed(15, 900, func(student, _ int) bool { return random.Float64() < logistic(1.5+float64(student)/7) }).responses())
	if mean := stat.Mean(c.Ability, nil); !near(mean, 0, 0.05) {
		t.Errorf("the mean ability is %v", mean)
	}
}

func TestReliabilityIsTheSquaredCorrelationWithTheTruth(t *testing.T) {
	random, abilities := rand.New(rand.NewPCG(1, 0)), make([]float64, 3000)
	for student := range abilities {
		abilities[student] = random.NormFloat64()
	}
	c := calibrate(t, crossed(3000, 15, func(student, task int) bool {
		return random.Float64() < logistic(abilities[student]-float64(task-7)/5)
	}).responses())
	if r := stat.Correlation(c.Ability, abilities, nil); !near(c.StudentReliability, r*r, 0.02) || !near(c.TaskReliability, 0.99, 0.01) {
		t.Errorf("reliabilities %v and %v; r² is %v", c.StudentReliability, c.TaskReliability, r*r)
	}
}

func TestCalibrationIsTheSameOnAnyNumberOfCores(t *testing.T) {
	log := drawn(1, 50_000, 3000, 300).responses()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := calibrate(t, log)
	runtime.GOMAXPROCS(8)
	if diff := differs(alone, calibrate(t, log)); diff != "" {
		t.Error(diff)
	}
}

func TestRefitLeavesOutWhoHasNotBegun(t *testing.T) {
	b := drawn(1, 4000, 400, 500)
	log := b.responses()
	c := calibrate(t, log)
	refit := must(c.Refit(t.Context(), must(estimate.NewResponses(b.firstColumns(1000)))))
	for task, difficulty := range refit.Difficulty {
		if begun := slices.Contains(b.Task[:1000], int32(task)); begun == math.IsNaN(difficulty+refit.DifficultySE[task]) {
			t.Errorf("task %d has difficulty %v", task, difficulty)
		}
	}
	if !math.IsNaN(refit.Ability[399]) {
		t.Errorf("a later student has ability %v", refit.Ability[399])
	}
	if _, err := c.Refit(t.Context(), written().responses()); err == nil {
		t.Error("a log of other indexes was refitted")
	}
}

// Half of the students stop after 4 tasks and half after 40, so the average response has more practice behind it than
// the average student.
func TestDifficultiesAreForStudentsAsTheyMeetTheTasks(t *testing.T) {
	const tasks, gain = 40, 0.04
	random := rand.New(rand.NewPCG(1, 0))
	var b logBook
	var learnt []float64
	for student := range 6000 {
		ability := random.NormFloat64()
		for before, task := range random.Perm(tasks)[:[]int{4, tasks}[student%2]] {
			learnt = append(learnt, gain*float64(before))
			b.add(student, task, random.Float64() < logistic(ability+gain*float64(before)))
		}
	}
	c := calibrate(t, b.responses())
	if got, want := stat.Mean(c.Difficulty, nil), -stat.Mean(learnt, nil); !near(got, want, 0.05) || !near(c.AbilitySD, 1, 0.04) {
		t.Errorf("the mean difficulty is %.3f for %.3f, and the spread %.3f", got, want, c.AbilitySD)
	}
}
