package power

import (
	"slices"
	"testing"

	"example.com/pipeline/internal/simulate"
)

var conceptKinds = []string{simulate.NoLearning, simulate.OverPractised, simulate.WheelSpinning}

func mastery(change func(*simulate.Options)) func(*simulate.Options) {
	return func(o *simulate.Options) {
		o.Selection = simulate.SelectMastery
		change(o)
	}
}

var conceptDesigns = []design{
	{"mastery", mastery(func(*simulate.Options) {}), 0.95},
	{"50 concepts", mastery(func(o *simulate.Options) { o.Concepts = 50 }), 0.95},
	{"wide spread", mastery(func(o *simulate.Options) { o.Spread = 0.8 }), 0.85},
	{"retries", mastery(func(o *simulate.Options) { o.Retries = 0.9 }), 0.85},
	{"11,000 attempts", mastery(func(o *simulate.Options) { o.Attempts = 11_000 }), 0.6},
}

// Every finding that matches no planted fault counts as a false alarm, of whatever kind.
func TestPlantedFaultsOfConceptsAreFoundAsTheirOwnKind(t *testing.T) {
	for _, d := range conceptDesigns {
		sum, clean := study(t, d, conceptKinds), study(t, d, nil)
		t.Logf("%-16s found %.0f%%, of %d each: %v; besides, %.2f findings a log, and %.2f a clean log",
			d.name, 100*sum.power(), logs(), sum.found, sum.strayTasks+sum.strayOther, clean.strayTasks+clean.strayOther)
		if sum.power() < d.power || sum.strayTasks+sum.strayOther >= 1 || clean.strayTasks+clean.strayOther >= 1 {
			t.Errorf("%s: want %.0f%% found, and under one other finding", d.name, 100*d.power)
		}
		if !*full {
			return
		}
	}
}

func TestFaultsOfConceptsAndTasksAreFoundTogether(t *testing.T) {
	sum := study(t, conceptDesigns[0], slices.Concat(conceptKinds, taskKinds))
	t.Logf("found %.0f%%, of %d each: %v; besides, %.2f findings a log", 100*sum.power(), logs(), sum.found, sum.strayTasks+sum.strayOther)
	if sum.power() < 0.9 || sum.strayTasks+sum.strayOther >= 1 {
		t.Error("want 90% found, and under one other finding")
	}
}

// Harder tasks come later in these courses, or go to those who do better, and flatten the curves.
func TestStudentsWhoLearnAreNotSaidNotTo(t *testing.T) {
	for _, selection := range []string{simulate.SelectSequence, simulate.SelectTutor, simulate.SelectInformation} {
		alarms := 0
		for seed := 1; seed <= logs(); seed++ {
			log, _ := simulated(t, seed, func(o *simulate.Options) {
				o.Selection, o.Concepts, o.Levels, o.Step, o.Students = selection, 3, 3, 1.5, 4000
			})
			for _, f := range open(t, log) {
				if f.kind == simulate.NoLearning {
					alarms++
				}
			}
		}
		if t.Logf("%-16s %d false alarms in %d logs", selection, alarms, logs()); alarms > logs()/10 {
			t.Errorf("%s: too many", selection)
		}
	}
}
