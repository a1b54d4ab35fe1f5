package power

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
)

// redraw draws a log's outcomes afresh, each with its log odds shifted.
func redraw(log *history.Log, truth *simulate.Truth, shift func(student, task int32, daysLeft int) float64) {
	random, v := rand.New(rand.NewPCG(1, 1)), log.Attempts.Values()
	last := log.Attempts.Calendar.LastDay
	for i, student := range v.Student {
		odds := math.Exp(truth.Students[student].Ability - truth.Difficulty[v.Task[i]] + shift(student, v.Task[i], int(last-v.Day[i])))
		if v.Solved[i] = 0; random.Float64() < odds/(1+odds) {
			v.Solved[i] = 1
		}
	}
}

func inSequence(o *simulate.Options) { o.Selection, o.Retries = simulate.SelectSequence, 0 }

func countKind(rows []found, kind string) (tasks, others int) {
	for _, f := range rows {
		if f.kind == kind && f.task != "" {
			tasks++
		} else if f.kind == kind {
			others++
		}
	}
	return tasks, others
}

func TestAWeakerAudienceIsOneFinding(t *testing.T) {
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, inSequence)
		redraw(log, truth, func(_, _ int32, daysLeft int) float64 {
			if daysLeft < 14 {
				return -1.5
			}
			return 0
		})
		if tasks, others := countKind(open(t, log), "changed"); tasks > 1 || others != 1 {
			t.Errorf("seed %d: %d tasks changed, and %d findings about the audience", seed, tasks, others)
		}
	}
}

func TestClassesThatWereTaughtOtherThingsChangeNoTask(t *testing.T) {
	alarms := 0
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) { inSequence(o); o.Attempts, o.Classes = 30_000, 0.8 })
		redraw(log, truth, func(student, task int32, _ int) float64 {
			if class := truth.Students[student].Class; class != history.None {
				return rand.New(rand.NewPCG(uint64(class), uint64(task))).NormFloat64()
			}
			return 0
		})
		tasks, others := countKind(open(t, log), "changed")
		alarms += tasks + others
	}
	t.Logf("%d changes in %d logs", alarms, logs())
	if 2*alarms > logs() {
		t.Error("too many")
	}
}

func TestLevelsNeedNoPhases(t *testing.T) {
	var hits, strays int
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) { o.Selection, o.Faults = simulate.SelectRandom, taskKinds })
		log.Catalogue.Phases = nil
		for i := range log.Catalogue.Tasks {
			log.Catalogue.Tasks[i].Phase = history.None
		}
		for _, f := range open(t, log) {
			if planted(f, truth, log) {
				hits++
			} else {
				strays++
			}
		}
	}
	t.Logf("in %d logs, %d faults found and %d other findings", logs(), hits, strays)
	if 10*hits < 9*len(taskKinds)*logs() || strays >= logs() {
		t.Error("want 90% found, and under one other finding a log")
	}
}
