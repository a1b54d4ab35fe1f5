package estimate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"example.com/pipeline/estimate"
)

// Every model in the list is held to these tests, on any log, with concepts or without, and with any valid settings.

// lesson is a log for an updater, and how to run it.
type lesson struct {
	students, tasks, batchSize int
	attempts                   estimate.Attempts
	settings                   estimate.Settings
}

func anyLesson(t *rapid.T) lesson {
	rate := rapid.OneOf(rapid.Float64Range(0, 2), rapid.Just(2.0))
	rates := estimate.Rates{
		StudentRate: rate.Draw(t, "student rate"), TaskRate: rate.Draw(t, "task rate"),
		StudentFloor: rate.Draw(t, "student floor"), TaskFloor: rate.Draw(t, "task floor"),
		Decay: rapid.Float64Range(0, 1).Draw(t, "decay"), Bound: rapid.Float64Range(1, 10).Draw(t, "bound"),
	}
	b := &logBook{students: rapid.IntRange(1, 30).Draw(t, "students"), tasks: rapid.IntRange(1, 12).Draw(t, "tasks")}
	random, success := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.Float64Range(0, 1).Draw(t, "success")
	times := []float32{0, 3, 60, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN()), -1}
	// An attempt may have no concepts, or several, or more than count.
	lists := rapid.SampledFrom([][]string{nil, {"a", "b", "c", "a;c", "", strings.Join(strings.Split("abcdefghijklmnopqrst", ""), ";")}}).Draw(t, "concepts")
	for range rapid.IntRange(1, 600).Draw(t, "attempts") {
		b.add(random.IntN(b.students), random.IntN(b.tasks), random.Float64() < success)
		b.Time = append(b.Time, times[random.IntN(len(times))])
		if lists != nil {
			b.name(lists[random.IntN(len(lists))])
		}
	}
	return b.lesson(rates, rapid.SampledFrom([]int{1, 7, 1000}).Draw(t, "batch"))
}

func (b *logBook) lesson(rates estimate.Rates, batchSize int) lesson {
	settings := estimate.DefaultSettings()
	settings.MathsGarden, settings.MathsGardenAdaptive, settings.Prowise, settings.RecentForm = rates, rates, rates, rates
	settings.MathsGardenTimed, settings.DeadlineSeconds = rates, 200
	return lesson{
		students: b.students, tasks: b.tasks, batchSize: batchSize, settings: settings,
		attempts: estimate.Attempts{
			Student: b.Student, Task: b.Task, Solved: b.Solved, Time: b.Time, Tries: b.responses().Tries(), Concepts: b.log().ConceptMap(),
		},
	}
}

type outcome struct{ Forecasts, Abilities, Difficulties []float64 }

func (o outcome) widestRating() float64 {
	ratings := slices.Concat(o.Abilities, o.Difficulties)
	return max(slices.Max(ratings), -slices.Min(ratings))
}

func (l lesson) run(model estimate.Model) outcome {
	updater, o := model.New(l.students, l.tasks, l.settings), outcome{Forecasts: make([]float64, l.attempts.Len())}
	updater.Update(l.attempts, l.batchSize, o.Forecasts)
	for student := range int32(l.students) {
		o.Abilities = append(o.Abilities, updater.Ability(student))
	}
	for task := range int32(l.tasks) {
		o.Difficulties = append(o.Difficulties, updater.Difficulty(task))
	}
	return o
}

// with changes an attempt's outcome and time.
func (l lesson) with(attempt int, solved uint8, seconds float32) lesson {
	l.attempts.Solved, l.attempts.Time = slices.Clone(l.attempts.Solved), slices.Clone(l.attempts.Time)
	l.attempts.Solved[attempt], l.attempts.Time[attempt] = solved, seconds
	return l
}

func forAnyLesson(t *testing.T, property func(*rapid.T, estimate.Model, lesson)) {
	everyModel(t, func(t *testing.T, model estimate.Model) {
		rapid.Check(t, func(t *rapid.T) { property(t, model, anyLesson(t)) })
	})
}

func TestSuccessNeverCountsAgainst(t *testing.T) {
	forAnyLesson(t, func(t *rapid.T, model estimate.Model, l lesson) {
		last := l.attempts.Len() - 1
		student, task := l.attempts.Student[last], l.attempts.Task[last]
		failed, solved := l.with(last, 0, 60).run(model), l.with(last, 1, 60).run(model)
		if solved.Abilities[student] < failed.Abilities[student] {
			t.Errorf("ability %v after a success, %v after a failure", solved.Abilities[student], failed.Abilities[student])
		}
		if solved.Difficulties[task] > failed.Difficulties[task] {
			t.Errorf("difficulty %v after a success, %v after a failure", solved.Difficulties[task], failed.Difficulties[task])
		}
	})
}

func TestResultsRepeatAndStayInBounds(t *testing.T) {
	forAnyLesson(t, func(t *rapid.T, model estimate.Model, l lesson) {
		got := l.run(model)
		if diff := differs(got, l.run(model)); diff != "" {
			t.Error(diff)
		}
		for _, forecast := range got.Forecasts {
			if !(forecast > 0 && forecast < 1) {
				t.Fatalf("a forecast of %v", forecast)
			}
		}
		if widest := got.widestRating(); !(widest <= 10+1e-9) {
			t.Errorf("a rating of %v", widest)
		}
		if sum := floats.Sum(got.Difficulties); model.Paired && !near(sum, 0, 1e-9) {
			t.Errorf("the difficulties sum to %v", sum)
		}
	})
}

func TestRatingsKeepToTheBoundThatIsSet(t *testing.T) {
	l := drawn(1, 5000, 100, 20).lesson(estimate.Rates{StudentRate: 2, TaskRate: 2, Bound: 1.5}, 1)
	for _, model := range []estimate.Model{estimate.MathsGarden(), estimate.MathsGardenAdaptive(), estimate.Prowise(), estimate.RecentForm()} {
		if widest := l.run(model).widestRating(); !near(widest, 1.5, 1e-12) {
			t.Errorf("%s reaches %v", model.Name, widest)
		}
	}
}

func TestAnyRatingsCanBeStartedFrom(t *testing.T) {
	everyModel(t, func(t *testing.T, model estimate.Model) {
		updater, known := model.New(3, 3, estimate.DefaultSettings()), []float64{math.NaN(), math.Inf(1), -1}
		updater.SetRatings(known, known)
		if !near(updater.Difficulty(0), 0, 1e-9) || !near(updater.Difficulty(1), 9, 1.001) || !near(updater.Difficulty(2), -1, 1e-9) ||
			!near(updater.Forecast(0, 0), 0.5, 1e-9) {
			t.Errorf("difficulties %v, %v and %v", updater.Difficulty(0), updater.Difficulty(1), updater.Difficulty(2))
		}
	})
}

func TestForecastsKnowNothingOfTheirOwnBatchOrLater(t *testing.T) {
	forAnyLesson(t, func(t *rapid.T, model estimate.Model, l lesson) {
		changed := rapid.IntRange(0, l.attempts.Len()-1).Draw(t, "changed")
		batchEnd := min(l.attempts.Len(), (changed/l.batchSize+1)*l.batchSize)
		one, other := l.with(changed, 0, 1).run(model), l.with(changed, 1, 900).run(model)
		if diff := differs(one.Forecasts[:batchEnd], other.Forecasts[:batchEnd]); diff != "" {
			t.Error(diff)
		}
	})
}

func TestForecastIsThatOfTheNextFirstTry(t *testing.T) {
	forAnyLesson(t, func(t *rapid.T, model estimate.Model, l lesson) {
		updater := model.New(l.students+1, l.tasks+1, l.settings)
		updater.Update(l.attempts, l.batchSize, nil)
		student, task := rapid.Int32Range(0, int32(l.students)).Draw(t, "student"), int32(l.tasks)
		want, got := updater.Forecast(student, task), make([]float64, 1)
		updater.Update(estimate.Attempts{Student: []int32{student}, Task: []int32{task}, Solved: []uint8{1}}, 1, got)
		if got[0] != want {
			t.Errorf("Update forecast %v, and Forecast %v", got[0], want)
		}
	})
}

// The bounds alone would hide a summed step that overshoots: the ratings would swing from one to the other.
func TestHugeBatchesSettleAtTheHighestRates(t *testing.T) {
	b := drawn(1, 100_000, 200, 20)
	l := b.lesson(estimate.Rates{StudentRate: 2, TaskRate: 2, Bound: 10}, 10_000)
	everyModel(t, func(t *testing.T, model estimate.Model) {
		got := l.run(model).Difficulties
		if span := got[19] - got[0]; span < 1 || span > 4 || max(slices.Max(got), -slices.Min(got)) > 4 {
			t.Errorf("difficulties drawn from -2 to 1 are rated %.1f", got)
		}
	})
}
