package simulate

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/pipeline/history"
)

var selections = []string{SelectSequence, SelectRandom, SelectInformation, SelectTutor}

func options(change func(*Options)) Options {
	o := DefaultOptions()
	change(&o)
	return o
}

func generate(t *testing.T, change func(*Options)) (*history.Log, *Truth) {
	t.Helper()
	log, truth, err := Generate(options(change))
	if err != nil {
		t.Fatal(err)
	}
	return log, truth
}

func TestAnyOptionsGiveExactlyTheAttemptsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := DefaultOptions()
		o.Attempts = rapid.IntRange(1, 3000).Draw(t, "attempts")
		o.Students = rapid.IntRange(0, o.Attempts).Draw(t, "students")
		o.Tasks = rapid.IntRange(0, 130).Draw(t, "tasks")
		o.Weeks = rapid.IntRange(1, 3).Draw(t, "weeks")
		o.Classes = rapid.Float64Range(0, 0.9).Draw(t, "classes")
		o.Retries = rapid.Float64Range(0, 1).Draw(t, "retries")
		o.Wander = rapid.Float64Range(0, 1).Draw(t, "wander")
		o.Concepts = rapid.IntRange(0, o.Tasks).Draw(t, "concepts")
		o.Selection = rapid.SampledFrom(append(selections, SelectMastery)).Draw(t, "selection")
		o.Updater = rapid.SampledFrom(updaterNames()).Draw(t, "updater")
		log, truth, err := Generate(o)
		if err != nil {
			t.Fatal(err)
		}
		v := log.Attempts.Values()
		if len(v.Start) != o.Attempts || !slices.IsSorted(v.Start) {
			t.Fatalf("%d attempts, sorted: %v", len(v.Start), slices.IsSorted(v.Start))
		}
		if students := int(slices.Max(v.Student)) + 1; students != log.Students.Len() || students != len(truth.Students) {
			t.Fatalf("%d students attempted, %d have ids and %d a truth", students, log.Students.Len(), len(truth.Students))
		}
	})
}

func TestTheDefaultLogHasItsSize(t *testing.T) {
	for _, selection := range selections {
		log, _ := generate(t, func(o *Options) { o.Selection = selection })
		first, last := log.Attempts.Calendar.FirstDay, log.Attempts.Calendar.LastDay
		if students := log.Students.Len(); math.Abs(float64(students)-8000) > 400 || len(log.Catalogue.Tasks) != 81 || last-first != 83 {
			t.Errorf("%s: %d students, %d tasks, %d days", selection, students, len(log.Catalogue.Tasks), last-first+1)
		}
	}
}

func TestOutcomesFollowTheRaschModel(t *testing.T) {
	log, truth := generate(t, func(o *Options) { o.Learning, o.Groups = 0, 3 })
	v := log.Attempts.Values()
	var excess, variance [5]float64
	for i, student := range v.Student {
		p := 1 / (1 + math.Exp(truth.Difficulty[v.Task[i]]-truth.Students[student].Ability))
		excess[int(5*p)] += float64(v.Solved[i]) - p
		variance[int(5*p)] += p * (1 - p)
	}
	for bin := range excess {
		if z := excess[bin] / math.Sqrt(variance[bin]); !(math.Abs(z) < 4) {
			t.Errorf("fifth %d of the chances is off by %.1f standard errors", bin+1, z)
		}
	}
}

func successRatio(log *history.Log) float64 {
	var solved mean
	for _, outcome := range log.Attempts.Values().Solved {
		solved.add(float64(outcome))
	}
	return solved.value()
}

func TestMaximumInformationAimsAtEvenOdds(t *testing.T) {
	log, _ := generate(t, func(o *Options) { o.Selection, o.Retries = SelectInformation, 0 })
	if ratio := successRatio(log); math.Abs(ratio-0.5) > 0.04 {
		t.Errorf("success is %.3f", ratio)
	}
}

func TestLearningRaisesSuccess(t *testing.T) {
	without, _ := generate(t, func(o *Options) { o.Attempts, o.Selection, o.Learning = 20_000, SelectRandom, 0 })
	with, _ := generate(t, func(o *Options) { o.Attempts, o.Selection, o.Learning = 20_000, SelectRandom, 3 })
	if gain := successRatio(with) - successRatio(without); gain < 0.1 {
		t.Errorf("success rose by %.3f", gain)
	}
}

func TestTheTutorNeverSkipsOrReturnsToAPhase(t *testing.T) {
	log, _ := generate(t, func(o *Options) { o.Attempts = 20_000 })
	v, last := log.Attempts.Values(), len(log.Catalogue.Phases)-1
	reached := make([]int, log.Students.Len())
	for i, student := range v.Student {
		if phase := log.Catalogue.Tasks[v.Task[i]].Phase; reached[student] < last {
			if step := phase - reached[student]; step < 0 || step > 1 {
				t.Fatalf("attempt %d goes from phase %d to %d", i, reached[student], phase)
			}
			reached[student] = phase
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, selection := range selections {
		b.Run(selection, func(b *testing.B) {
			o := options(func(o *Options) { o.Attempts, o.Selection = 1_000_000, selection })
			for b.Loop() {
				if err := Write(b.Context(), b.TempDir(), o, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
