package power

import (
	"fmt"
	"slices"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testutil"
)

// realLog is one of the shared logs. A fault is planted on tasks with so many students, of which the given share must be found.
type realLog struct {
	name, path string
	students   int
	power      float64
}

// The findings were developed on the first two. No task of the last three has 60 students, so they are only reported.
var realLogs = []realLog{
	{"assistments17", "other/assistments17.tsv.gz", 60, 0.7},
	{"stepik", "other/stepik.zip", 60, 0.7},
	{"robomission", "robomission/exports", 60, 0.7},
	{"msatb", "other/msatb.csv.gz", 60, 0.7},
	{"pisa2018", "other/pisa2018.csv", 60, 0.7},
	{"algebra05", "other/algebra05.tsv.gz", 30, 0},
	{"spanish", "other/spanish.tsv.gz", 30, 0},
	{"datashop", "other/datashop-student-step.txt", 30, 0},
}

// forRealLogs runs a study on the first log, and with -full on all.
func forRealLogs(t *testing.T, study func(*testing.T, realLog, *history.Log)) {
	if testing.Short() {
		t.Skip("a study of many reports")
	}
	for i, r := range realLogs {
		if i == 0 || *full {
			t.Run(r.name, func(t *testing.T) { study(t, r, read(t, testutil.Shared(t, "data/"+r.path), "")) })
		}
	}
}

func aboutTasks(rows []found) []found {
	return slices.DeleteFunc(rows, func(f found) bool { return f.task == "" })
}

func TestFaultsPlantedInRealLogsAreFound(t *testing.T) {
	const readable = 80
	forRealLogs(t, func(t *testing.T, r realLog, log *history.Log) {
		asItIs, withDates := aboutTasks(open(t, log)), dated(log)
		untouched := aboutTasks(open(t, withDates))
		p := newPlot(withDates, r.students, untouched)
		t.Logf("%d tasks are tested, and %d may get a fault; untouched, %d task findings, and with dates %d", p.tested, len(p.hosts), len(asItIs), len(untouched))
		if max(len(asItIs), len(untouched)) > readable {
			t.Errorf("want at most %d task findings", readable)
		}
		if len(p.hosts) == 0 {
			return
		}
		if power := p.power(t); power < r.power {
			t.Errorf("found %.0f%%, want %.0f%%", 100*power, 100*r.power)
		}
	})
}

// power is the mean over the faults of the share whose task gets a finding.
func (p *plot) power(t *testing.T) float64 {
	planted, hits := make([]int, len(faults)), make([]int, len(faults))
	enough := 160
	if *full {
		enough = 240
	}
	for round, total := 0, 0; total < enough && round < 30; round++ {
		log, tasks := p.plant(round)
		rows := open(t, log)
		checkEvidence(t, rows)
		for kind, ids := range tasks {
			for _, id := range ids {
				total++
				planted[kind]++
				if namesTask(rows, id) {
					hits[kind]++
				}
			}
		}
	}
	var line string
	var sum, kinds float64
	for kind, f := range faults {
		if planted[kind] > 0 {
			share := float64(hits[kind]) / float64(planted[kind])
			line += fmt.Sprintf("; %s %.0f%% of %d", f.name, 100*share, planted[kind])
			sum, kinds = sum+share, kinds+1
		}
	}
	t.Logf("found %.0f%%%s", 100*sum/kinds, line)
	return sum / kinds
}
