package power

import (
	"flag"
	"slices"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
)

var full = flag.Bool("full", false, "simulate 20 logs for each figure of the study, not 4")

func logs() int {
	if *full {
		return 20
	}
	return 4
}

var taskKinds = []string{simulate.Misplaced, simulate.Slow, simulate.Changed, simulate.Undiscriminating, simulate.Dropout}

// design is a kind of log, with the share of planted task faults that must be found in it.
type design struct {
	name   string
	change func(*simulate.Options)
	power  float64
}

var designs = []design{
	{"tutor", func(*simulate.Options) {}, 0.95},
	{"sequence", func(o *simulate.Options) { o.Selection = simulate.SelectSequence }, 0.85},
	{"random", func(o *simulate.Options) { o.Selection = simulate.SelectRandom }, 0.85},
	{"information", func(o *simulate.Options) { o.Selection = simulate.SelectInformation }, 0.85},
	{"phase steps", func(o *simulate.Options) { o.Step = 0.6 }, 0.85},
	{"learning", func(o *simulate.Options) { o.Learning = 2 }, 0.85},
	{"retries", func(o *simulate.Options) { o.Retries = 0.9 }, 0.85},
	{"classes", func(o *simulate.Options) { o.Classes = 0.8 }, 0.85},
	{"11,000 attempts", func(o *simulate.Options) { o.Attempts = 11_000 }, 0.3},
}

// tally counts, over some logs, the planted faults that were found and the findings that match no fault.
type tally struct {
	planted, found         map[string]int
	strayTasks, strayOther float64 // for each log
}

func study(t *testing.T, d design, faults []string) tally {
	sum := tally{planted: map[string]int{}, found: map[string]int{}}
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) { d.change(o); o.Faults = append(o.Faults, faults...) })
		for _, fault := range truth.Faults {
			sum.planted[fault.Kind]++
		}
		for _, f := range open(t, log) {
			switch {
			case planted(f, truth, log):
				sum.found[f.kind]++
			case f.task != "":
				sum.strayTasks += 1 / float64(logs())
			default:
				sum.strayOther += 1 / float64(logs())
			}
		}
	}
	return sum
}

func planted(f found, truth *simulate.Truth, log *history.Log) bool {
	return slices.ContainsFunc(truth.Faults, func(fault simulate.Fault) bool { return reports(f, fault, log) })
}

func reports(f found, fault simulate.Fault, log *history.Log) bool {
	switch {
	case f.kind != fault.Kind:
		return false
	case fault.Concept != "":
		return f.concept == fault.Concept
	case fault.Task != history.None:
		return f.task == log.Catalogue.Tasks[fault.Task].ID
	}
	return fault.Level == history.None || f.level == log.Catalogue.Levels[fault.Level].Label
}

func (sum tally) power() float64 {
	var faults, hits int
	for kind, n := range sum.planted {
		faults, hits = faults+n, hits+sum.found[kind]
	}
	return float64(hits) / float64(faults)
}

func TestPlantedTaskFaultsAreFoundAsTheirOwnKind(t *testing.T) {
	for _, d := range designs {
		sum := study(t, d, taskKinds)
		t.Logf("%-16s found %.0f%%, of %d each: %v; besides, %.2f task and %.2f other findings a log",
			d.name, 100*sum.power(), logs(), sum.found, sum.strayTasks, sum.strayOther)
		if sum.power() < d.power || sum.strayTasks >= 1 {
			t.Errorf("%s: want %.0f%% found, and under one other task finding", d.name, 100*d.power)
		}
	}
}

// Four logs say too little of one design, so only the full study holds each to the limit.
func TestCleanLogsAverageUnderOneFinding(t *testing.T) {
	overall := 0.0
	for _, d := range designs {
		sum := study(t, d, nil)
		t.Logf("%-16s %.2f task and %.2f other findings a log", d.name, sum.strayTasks, sum.strayOther)
		overall += (sum.strayTasks + sum.strayOther) / float64(len(designs))
		if *full && (sum.strayTasks >= 1 || sum.strayOther >= 1) {
			t.Errorf("%s: too many false alarms", d.name)
		}
	}
	if overall >= 0.75 {
		t.Errorf("%.2f false alarms a log over all designs", overall)
	}
}

// With 20 responses a task, chosen by the tasks' own ratings, the scale is far too wide.
func TestASparseAdaptiveBankRaisesFewAlarms(t *testing.T) {
	log, _ := simulated(t, 1, func(o *simulate.Options) { o.Attempts, o.Tasks = 1_000_000, 50_000 })
	if got := open(t, log); len(got) > 2 {
		t.Errorf("%d findings on a clean log, such as %v", len(got), got[0])
	}
}

func TestPlantedFaultsOfLevelsAndDataAreOneFindingEach(t *testing.T) {
	d := design{name: "108 tasks", change: func(o *simulate.Options) { o.Tasks, o.Levels = 108, 9 }}
	sum := study(t, d, []string{simulate.LevelOrder, simulate.UnevenPhase, simulate.Data})
	t.Logf("found, of %d each: %v; besides, %.2f task and %.2f other findings a log", logs(), sum.found, sum.strayTasks, sum.strayOther)
	if sum.power() < 0.9 || sum.strayTasks >= 1 || sum.strayOther >= 1 {
		t.Error("want 90% found, and under one other finding of each sort")
	}
}

// Without levels a task is set against those around it, which only some ways of selecting make alike.
func TestCleanLogsWithoutLevelsAverageUnderOneFinding(t *testing.T) {
	for _, d := range designs[:3] {
		alarms := 0.0
		for seed := 1; seed <= logs()/2; seed++ {
			log, _ := simulated(t, seed, func(o *simulate.Options) { d.change(o); o.Attempts = 20_000 })
			log.Catalogue.Levels, log.Catalogue.Phases = nil, nil
			for i := range log.Catalogue.Tasks {
				log.Catalogue.Tasks[i].Level, log.Catalogue.Tasks[i].Phase = history.None, history.None
			}
			alarms += float64(len(open(t, log))) / float64(logs()/2)
		}
		if t.Logf("%-16s %.2f findings a log", d.name, alarms); alarms >= 1 {
			t.Errorf("%s: too many false alarms", d.name)
		}
	}
}
