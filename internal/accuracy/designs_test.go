package accuracy

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
)

// These designs share no code with the simulator, so that the errors are not right for its habits alone.

// classroom is a log being drawn from the Rasch model.
type classroom struct {
	*rand.Rand
	habits
	knacks     *rand.Rand
	difficulty []float64
	log        history.Values
	students   int
	met        []meetings // by task

	// Of the student at work.
	made  int
	knack map[int]float64 // by task tried
}

// habits are departures from the Rasch model.
type habits struct {
	flat   func(task int) bool            // whether a task takes no notice of ability; nil if none does
	learnt func(attempts float64) float64 // the logits that practice has added; nil if none
	// retry gives the log odds of a retry from those of a first try and from a standard normal that is drawn once for
	// the student and the task; nil if they are the same.
	retry func(logOdds, knack float64) float64
}

func newClassroom(seed uint64, h habits, tasks int, trend func(task int) float64, scatter float64) *classroom {
	c := &classroom{
		Rand: rand.New(rand.NewPCG(seed, 0)), knacks: rand.New(rand.NewPCG(seed, 1)), habits: h,
		difficulty: make([]float64, tasks), met: make([]meetings, tasks),
	}
	for task := range c.difficulty {
		c.difficulty[task] = trend(task) + scatter*c.NormFloat64()
	}
	return c
}

// fill lets students practise, one after another, until the log is long enough. It returns the log and the
// difficulties for students as they are when they meet the tasks.
func (c *classroom) fill(t *testing.T, attempts int, spread float64, practise func(ability float64)) (*estimate.Responses, []float64) {
	t.Helper()
	for ; len(c.log.Task) < attempts; c.students++ {
		c.made, c.knack = 0, map[int]float64{}
		practise(spread * c.NormFloat64())
	}
	a := history.NewAttempts(c.log)
	columns := estimate.Columns{Student: a.Student, Task: a.Task, Solved: a.Solved, Time: a.Time, Students: c.students, Tasks: len(c.difficulty)}
	return must(estimate.NewResponses(columns))(t), lessLearnt(c.difficulty, c.met)
}

func (c *classroom) attempt(ability float64, task int) (solved uint8) {
	learnt := 0.0
	if c.learnt != nil {
		learnt = c.learnt(float64(c.made))
	}
	logOdds := ability + learnt - c.difficulty[task]
	knack, tried := c.knack[task]
	switch {
	case !tried:
		c.met[task].add(learnt)
		c.knack[task] = c.knacks.NormFloat64()
	case c.retry != nil:
		logOdds = c.retry(logOdds, knack)
	}
	if c.flat != nil && c.flat(task) {
		logOdds = 0
	}
	if c.Float64() < logistic(logOdds) {
		solved = 1
	}
	c.made++
	c.log.Student, c.log.Task = append(c.log.Student, int32(c.students)), append(c.log.Task, int32(task))
	c.log.Solved = append(c.log.Solved, solved)
	return solved
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// tutored is 27 phases of three tasks, which students retry until they solve them or leave.
type tutored struct {
	habits
	spread, haste float64    // haste is the fall in log time for a logit of ability
	leaving       [2]float64 // the chance, after a failure and after a success
}

func (d tutored) draw(t *testing.T, seed uint64) (*estimate.Responses, []float64) {
	c := newClassroom(seed, d.habits, 81, func(task int) float64 { return -2.5 + 0.45*float64(task/9) }, 0.3)
	return c.fill(t, 160_000, d.spread, func(ability float64) {
		for phase := range 27 {
			unsolved := c.Perm(3)
			for skill := 0.0; skill < 1; {
				pick := c.IntN(len(unsolved))
				solved, relativeTime := c.attempt(ability, 3*phase+unsolved[pick]), math.Exp(0.6*c.NormFloat64()-d.haste*ability)
				c.log.Time = append(c.log.Time, float32(60*relativeTime))
				if c.Float64() < d.leaving[solved] {
					return
				}
				if solved == 1 {
					unsolved = slices.Delete(unsolved, pick, pick+1)
					skill += []float64{1, 0.5, 0.34}[sort.SearchFloat64s([]float64{0.75, 1.5}, relativeTime)]
				}
			}
		}
	})
}

// adaptive offers each student a task near a running estimate of their ability.
type adaptive struct {
	habits
	meanLength float64
}

func (d adaptive) draw(t *testing.T, seed uint64) (*estimate.Responses, []float64) {
	const tasks, choice = 400, 40
	c := newClassroom(seed, d.habits, tasks, func(int) float64 { return 0 }, 1.3)
	slices.Sort(c.difficulty)
	return c.fill(t, 400_000, 1.3, func(ability float64) {
		rating := 0.0
		for n := range 1 + int(c.ExpFloat64()*d.meanLength) {
			task := min(max(sort.SearchFloat64s(c.difficulty, rating)-choice/2, 0), tasks-choice) + c.IntN(choice)
			rating += (float64(c.attempt(ability, task)) - logistic(rating-c.difficulty[task])) / (1 + 0.05*float64(n))
		}
	})
}

// rated is an Elo system that learns its tasks as it goes, and offers the one of a handful that is rated nearest to a
// success rate of 70%.
type rated struct {
	habits
	tasks int
}

func (d rated) draw(t *testing.T, seed uint64) (*estimate.Responses, []float64) {
	const handful, ease, meanLength = 20, 0.85, 30
	c := newClassroom(seed, d.habits, d.tasks, func(int) float64 { return -ease }, 1.2)
	ratings, counts := slices.Repeat([]float64{-ease}, d.tasks), make([]float64, d.tasks)
	return c.fill(t, 200_000, 1.2, func(ability float64) {
		rating := 0.0
		for n := range 1 + int(c.ExpFloat64()*meanLength) {
			task := c.IntN(d.tasks)
			for range handful - 1 {
				if other := c.IntN(d.tasks); math.Abs(ratings[other]+ease-rating) < math.Abs(ratings[task]+ease-rating) {
					task = other
				}
			}
			residual := float64(c.attempt(ability, task)) - logistic(rating-ratings[task])
			rating += residual * max(0.2, 1/(1+0.15*float64(n)))
			ratings[task] -= residual * max(0.1, 0.8/(1+0.1*counts[task]))
			counts[task]++
		}
	})
}

// chained gives each student a short run of a long sequence, so that far tasks are linked through many students.
type chained struct {
	habits
	tasks, run int
}

func (d chained) draw(t *testing.T, seed uint64) (*estimate.Responses, []float64) {
	c := newClassroom(seed, d.habits, d.tasks, func(task int) float64 { return 3*float64(task)/float64(d.tasks) - 2 }, 0.7)
	return c.fill(t, 200*d.tasks, 1.5, func(ability float64) {
		first := c.IntN(d.tasks+d.run) - d.run
		for task := max(first, 0); task < min(first+d.run, d.tasks); task++ {
			c.attempt(ability, task)
		}
	})
}

func TestIntervalsCoverOnOtherDesigns(t *testing.T) {
	skipIfShort(t)
	// Neither curve is the calibration's, or the simulator's.
	steady := habits{learnt: func(attempts float64) float64 { return 0.01 * attempts }}
	early := habits{learnt: func(attempts float64) float64 { return 1 - math.Exp(-attempts/10) }}
	for _, c := range []struct {
		name string
		draw func(*testing.T, uint64) (*estimate.Responses, []float64)
	}{
		{"tutor, speed unrelated to ability", tutored{spread: 1, leaving: [2]float64{0.1, 0.02}}.draw},
		{"tutor, the able are quick", tutored{spread: 1, haste: 0.3, leaving: [2]float64{0.1, 0.02}}.draw},
		{"tutor, the able are quick, leaving at random", tutored{spread: 1, haste: 0.3, leaving: [2]float64{0.045, 0.045}}.draw},
		{"tutor, the able are quick, spread 1.5", tutored{spread: 1.5, haste: 0.3, leaving: [2]float64{0.1, 0.02}}.draw},
		{"adaptive, records of 5", adaptive{meanLength: 5}.draw},
		{"adaptive, records of 45", adaptive{meanLength: 45}.draw},
		{"chain, runs of 20 in 1000", chained{tasks: 1000, run: 20}.draw},
		{"chain, runs of 200 in 2000", chained{tasks: 2000, run: 200}.draw},
		{"running ratings, 1000 tasks", rated{tasks: 1000}.draw},
		{"running ratings, 6000 tasks", rated{tasks: 6000}.draw},
		{"tutor, the able are quick, early learning", tutored{habits: early, spread: 1, haste: 0.3, leaving: [2]float64{0.1, 0.02}}.draw},
		{"adaptive, records of 5, early learning", adaptive{habits: early, meanLength: 5}.draw},
		{"adaptive, records of 45, steady learning", adaptive{habits: steady, meanLength: 45}.draw},
		{"chain, runs of 200 in 2000, early learning", chained{habits: early, tasks: 2000, run: 200}.draw},
		{"running ratings, 6000 tasks, early learning", rated{habits: early, tasks: 6000}.draw},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := recoverOver(t, seeds(4, 20), func(seed uint64) (*estimate.Responses, []float64) { return c.draw(t, seed) })
			got.wantCoverage(t)
			if got.passes > 30 {
				t.Error("over 30 passes")
			}
		})
	}
}

// Uncorrected, the late tasks look so much easier that the RMSE is 1.7 times its floor.
func TestSelectionOnSpeedIsCorrected(t *testing.T) {
	design := tutored{spread: 1.5, haste: 0.3, leaving: [2]float64{0.1, 0.02}}
	got := recoverOver(t, 4, func(seed uint64) (*estimate.Responses, []float64) { return design.draw(t, seed) })
	got.want(t, 1.25*got.floor)
}

// Real retries are seldom fresh responses. Taken for such, they would spoil the difficulties.
func TestRetriesThatAreNoFreshResponsesDoNoHarm(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		name  string
		retry func(logOdds, knack float64) float64
	}{
		{"alike", func(logOdds, knack float64) float64 { return logOdds + 2*knack }},
		{"easier", func(logOdds, _ float64) float64 { return logOdds + 1.5 }},
		{"guessed", func(_, _ float64) float64 { return 0 }},
		{"given away", func(_, _ float64) float64 { return 4 }},
	} {
		t.Run(c.name, func(t *testing.T) {
			design := tutored{retry: c.retry, spread: 1, leaving: [2]float64{0.1, 0.02}}
			got := recoverOver(t, seeds(4, 20), func(seed uint64) (*estimate.Responses, []float64) { return design.draw(t, seed) })
			got.want(t, 1.1*got.floor)
			got.wantCoverage(t)
		})
	}
}

// A response raises its own student's ability, most in a short record. Judged by that ability, any task looks fine.
func TestFitStatisticsTellFlatTasksUnderAdaptiveSelection(t *testing.T) {
	isFlat := func(task int) bool { return task%20 == 10 }
	for _, length := range []float64{5, 45} {
		log, _ := adaptive{meanLength: length, flat: isFlat}.draw(t, 1)
		c := calibrate(t, log)
		mean := func(values []float64, flat bool) float64 {
			var kept []float64
			for task, value := range values {
				if isFlat(task) == flat && c.Responses[task] >= 300 {
					kept = append(kept, value)
				}
			}
			return stat.Mean(kept, nil)
		}
		t.Logf("records of %v: flat tasks against sound ones have discrimination %.2f and %.2f, infit %.2f and %.2f, outfit %.2f and %.2f", length,
			mean(c.Discrimination, true), mean(c.Discrimination, false), mean(c.Infit, true), mean(c.Infit, false), mean(c.Outfit, true), mean(c.Outfit, false))
		if !(math.Abs(mean(c.Discrimination, true)) < 0.15 && math.Abs(mean(c.Discrimination, false)-1) < 0.15) {
			t.Error("discrimination is not near 0 and 1")
		}
		for _, fit := range [][]float64{c.Infit, c.Outfit} {
			if !(mean(fit, true) > 1.05 && math.Abs(mean(fit, false)-1) < 0.03) {
				t.Error("the mean squares are not above 1 and near 1")
			}
		}
	}
}
