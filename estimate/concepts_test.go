package estimate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/pipeline/estimate"
)

// class is 300 students who practise ten concepts in turn, 20 times each, and get better as they do. The concepts differ far more
// than the students, and no task comes twice. Student s is weaker by a gap in concept s mod 10.
func class(gap float64) (b *logBook, nextChance func(student, concept int) float64) {
	const students, concepts, rounds = 300, 10, 20
	random, abilities := rand.New(rand.NewPCG(1, 0)), make([]float64, students)
	chance := func(student, concept, earlier int) float64 {
		logit := abilities[student] + 1 - 0.3*float64(concept) + 0.4*math.Log1p(float64(earlier))
		if student%concepts == concept {
			logit -= gap
		}
		return logistic(logit)
	}
	b = &logBook{}
	for student := range students {
		abilities[student] = random.NormFloat64() / 2
		for i := range concepts * rounds {
			b.add(student, len(b.Task), random.Float64() < chance(student, i%concepts, i/concepts))
			b.name(fmt.Sprint(i % concepts))
		}
	}
	return b, func(student, concept int) float64 { return chance(student, concept, rounds) }
}

func TestConceptsImproveTheForecastsOfNewTasks(t *testing.T) {
	b, _ := class(2)
	columns := b.columns()
	with := replay(t, estimate.RecentForm(), must(estimate.NewResponses(columns)))
	columns.Concepts = nil
	without := replay(t, estimate.RecentForm(), must(estimate.NewResponses(columns)))
	if with.AUC < without.AUC+0.1 || with.LogLoss > without.LogLoss-0.05 {
		t.Errorf("AUC %.3f and log loss %.3f, against %.3f and %.3f without concepts", with.AUC, with.LogLoss, without.AUC, without.LogLoss)
	}
	if diff := differs(without.Difficulty, with.Difficulty) + differs(without.Ability, with.Ability); diff != "" {
		t.Errorf("concepts moved the ratings: %s", diff)
	}
}

func TestMeaninglessConceptsDoLittleHarmInAnyBatch(t *testing.T) {
	plain, conceptual := drawn(1, 50_000, 300, 600).responses(), drawn(1, 50_000, 300, 600).withConcepts(7).responses()
	settings := estimate.DefaultSettings()
	for _, settings.Batch = range []estimate.Batch{estimate.BatchAttempt, estimate.BatchDay, estimate.BatchWeek} {
		loss := func(log *estimate.Responses) float64 {
			return must(estimate.Replay(t.Context(), estimate.RecentForm(), log, settings)).LogLoss
		}
		if with, without := loss(conceptual), loss(plain); with > without+0.005 {
			t.Errorf("by %s: log loss %.4f, against %.4f without concepts", settings.Batch, with, without)
		}
	}
}

// A replay goes in blocks and lets go of students. Here they also meet more concepts than are remembered.
func TestForecastsAreThoseOfALiveUpdater(t *testing.T) {
	b := drawn(1, 20_000, 20, 900).withConcepts(450)
	live := b.lesson(estimate.DefaultSettings().RecentForm, 1).run(estimate.RecentForm()).Forecasts
	replayed := must(estimate.Forecasts(t.Context(), estimate.RecentForm(), b.responses(), estimate.DefaultSettings()))
	if !slices.EqualFunc(live, replayed, func(a float64, b float32) bool { return float32(a) == b }) {
		t.Error("the forecasts differ")
	}
}

func TestForecastTakesTheConceptsOfTheTasksLatestAttempt(t *testing.T) {
	b := drawn(1, 2000, 60, 12).withConcepts(4)
	attempts := b.lesson(estimate.DefaultSettings().RecentForm, 1).attempts
	updater := estimate.RecentForm().New(b.students, b.tasks, estimate.DefaultSettings())
	updater.Update(attempts, 1, nil)
	want, got := updater.Forecast(b.Student[0], b.Task[0]), make([]float64, 1)
	updater.Update(estimate.Attempts{Student: b.Student[:1], Task: b.Task[:1], Solved: b.Solved[:1], Concepts: attempts.Concepts}, 1, got)
	if got[0] != want {
		t.Errorf("Update forecast %v, and Forecast %v", got[0], want)
	}
}

func TestStandingsFindWeaknessesAndNotHardConcepts(t *testing.T) {
	for _, c := range []struct {
		gap                   float64
		leastFound, mostFalse int // of 300 students
	}{{gap: 2.5, leastFound: 240, mostFalse: 15}, {gap: 0, mostFalse: 30}} {
		b, nextChance := class(c.gap)
		var found, mistaken int
		var bias, misses float64
		must(0, estimate.Standings(t.Context(), b.log(), func(student int32, standings []estimate.Standing) {
			for _, s := range standings {
				miss := s.Chance() - nextChance(int(student), int(s.Concept))
				bias, misses = bias+miss/3000, misses+math.Abs(miss)/3000
			}
			for _, s := range estimate.Weakest(standings) {
				if c.gap > 0 && s.Concept == student%10 {
					found++
				} else {
					mistaken++
				}
			}
		}))
		t.Logf("gap %v: %d found, %d false; chances are off by %.3f, and %+.3f on average", c.gap, found, mistaken, misses, bias)
		if found < c.leastFound || mistaken > c.mostFalse || misses > 0.08 || math.Abs(bias) > 0.03 {
			t.Fail()
		}
	}
}

func TestRetriesCountAsAttemptsButNotAsEvidence(t *testing.T) {
	standingsAfter := func(tries int) (all []estimate.Standing) {
		b := written([3]int{0, 1, 1}, [3]int{0, 2, 1})
		b.name("")
		b.name("b")
		for range tries {
			b.add(0, 0, false)
			b.name("a;b")
		}
		must(0, estimate.Standings(t.Context(), b.log(), func(_ int32, standings []estimate.Standing) { all = append(all, standings...) }))
		return all
	}
	once, often := standingsAfter(1), standingsAfter(30)
	if len(often) != 2 || often[0].Concept != 1 || often[0].Attempts != 31 || often[0].Solved != 1 || often[1].Attempts != 30 {
		t.Fatalf("standings %+v", often)
	}
	if often[1].Strength != once[1].Strength || often[1].Strength >= 0 || often[1].IsWeak() {
		t.Errorf("%+v after one failure, and %+v after 30 at the same task", once[1], often[1])
	}
}

// A log this large is rated on every other student, and only the others meet the hard concept.
func TestARareHardConceptOfALargeLogIsNobodysWeakness(t *testing.T) {
	b, random := &logBook{}, rand.New(rand.NewPCG(1, 0))
	for i := range 2_000_000 {
		if student := i / 100; student%1000 == 1 && i%4 == 0 {
			b.add(student, 10+i%8, random.Float64() < 0.1)
			b.name("hard")
		} else {
			b.add(student, i%10, random.Float64() < 0.8)
			b.name("usual")
		}
	}
	var met, weak int
	must(0, estimate.Standings(t.Context(), b.log(), func(_ int32, standings []estimate.Standing) {
		if first := standings[0]; first.Concept == 0 {
			if met++; first.IsWeak() {
				weak++
			}
		}
	}))
	if met != 20 || weak > 1 {
		t.Errorf("%d of %d students are weak in it", weak, met)
	}
}
