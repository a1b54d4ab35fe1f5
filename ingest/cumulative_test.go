package ingest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/history"
)

// series writes cumulative exports in which some rows change, are skipped, cannot be read or are erased. With a stamp, no two
// exports share a row's bytes.
func series(seed uint64, stamped bool) files {
	random, exports := rand.New(rand.NewPCG(seed, 0)), files{}
	erased, hasCatalogue := fmt.Sprintf("s%d,", random.IntN(40)), random.IntN(4) == 0
	for week := range 4 {
		var rows []string
		lessons(150*(week+1), func(student, task, solved int, start time.Time) string {
			row := plainRow(student, task, solved, start)
			switch luck := random.IntN(200); {
			case week >= 2 && strings.HasPrefix(row, erased):
				return ""
			case luck == 0:
				row = plainRow(student, task, 1-solved, start)
			case start.Second() == 1:
				row = fmt.Sprintf("s%d,t%d,,%s", student, task, start.Format(time.DateTime))
			case start.Unix()%150 == 2:
				row = fmt.Sprintf("s%d,,1,%s", student, start.Format(time.DateTime))
			}
			if rows = append(rows, row+","); stamped {
				rows[len(rows)-1] += fmt.Sprint(week)
			}
			return ""
		})
		exports[fmt.Sprintf("week-%d.csv", week)] = "student,task,solved,start,stamp\n" + strings.Join(rows, "\n") + "\n"
	}
	if hasCatalogue {
		exports["tasks.csv"] = "task,name\nt1,one\n"
	}
	return exports
}

func TestCountingRepeatedRowsGivesWhatReadingThemDoes(t *testing.T) {
	type result struct {
		Attempts []string
		Files    []history.File
		Rejected []history.Rejection
	}
	resultOf := func(exports files) result {
		log := exports.read(t, "")
		return result{attempts(log), log.Files, log.Rejected}
	}
	for seed := range uint64(12) {
		wantSame(t, resultOf(series(seed, false)), resultOf(series(seed, true)))
	}
}

func TestOlderCumulativeExportsAreMostlyNotTyped(t *testing.T) {
	exports := files{"w1.csv": lessons(100, plainRow), "w2.csv": lessons(200, plainRow), "w3.csv": lessons(300, plainRow)}
	r := must(newReader(request(t, "", exports.write(t.TempDir()))))
	defer func() { check(r.close()) }()
	must(r.read(t.Context()))
	for i, want := range []int{100, 200, 0} {
		wantSame(t, r.inputs[i].decoded.Repeats, want)
	}
}

func TestRepeatsAreFoundAgainAfterRowsThatOneExportLacks(t *testing.T) {
	lines := strings.SplitAfter(lessons(400, plainRow), "\n")
	exports := files{"w1.csv": strings.Join(slices.Concat(lines[:101], lines[151:301]), ""), "w2.csv": strings.Join(lines, "")}
	r := must(newReader(request(t, "", exports.write(t.TempDir()))))
	defer func() { check(r.close()) }()
	log, older := must(r.read(t.Context())), r.inputs[0]
	wantSame(t, []int{log.Attempts.Len(), older.decoded.Attempts, older.tally.Superseded}, []int{400, 250, 250})
	if older.decoded.Repeats < 240 {
		t.Errorf("only %d of 250 repeats were counted without being typed", older.decoded.Repeats)
	}
}
