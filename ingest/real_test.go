package ingest

import (
	"slices"
	"testing"

	"example.com/pipeline/internal/testutil"
)

// The counts are those of data/README.md beside the files, and for lsat and pisa2018 their stated sizes.
func TestRealLogs(t *testing.T) {
	for path, want := range map[string]struct{ attempts, solved, students, tasks int }{
		"robomission/exports":             {attempts: 11117, solved: 9594, students: 970, tasks: 86},
		"robomission":                     {attempts: 11117, solved: 9594, students: 970, tasks: 86},
		"other/stepik.zip":                {attempts: 509104, solved: 222705},
		"other/datashop-student-step.txt": {attempts: 9999, solved: 8741, tasks: 2315},
		"other/algebra05.tsv.gz":          {attempts: 129998},
		"other/spanish.tsv.gz":            {attempts: 103561},
		"other/assistments17.tsv.gz":      {attempts: 90586},
		"other/msatb.csv.gz":              {attempts: 28140, students: 1407, tasks: 20},
		"other/lsat.csv":                  {attempts: 5000, students: 1000, tasks: 5},
		"other/pisa2018.csv":              {attempts: 6000, students: 500, tasks: 12},
	} {
		t.Run(path, func(t *testing.T) {
			log := read(t, request(t, "", testutil.Shared(t, "data/"+path)))
			solved := 0
			for _, outcome := range log.Attempts.Values().Solved {
				solved += int(outcome)
			}
			for _, pair := range [][2]int{
				{log.Attempts.Len(), want.attempts}, {solved, want.solved}, {log.Students.Len(), want.students}, {len(log.Catalogue.Tasks), want.tasks},
			} {
				if pair[1] != 0 && pair[0] != pair[1] {
					t.Errorf("got %d, want %d of %+v", pair[0], pair[1], want)
				}
			}
			wantSame(t, log.Rejected, nil)
		})
	}
}

func TestTheOctoberCatalogueBesideTheMarchAttempts(t *testing.T) {
	exports, october := testutil.Shared(t, "data/robomission/exports"), testutil.Shared(t, "data/robomission/catalogue-2018-10")
	named := request(t, "", exports)
	named.Settings.Catalogue = october
	for _, r := range []Request{named, request(t, "", exports, october), request(t, "", testutil.Shared(t, "data/robomission"))} {
		log := read(t, r)
		wantSame(t, len(log.Catalogue.Phases), 27)
		for _, want := range []string{
			"51 three-steps-forward L1 commands P1 fly-forward formerly one-step-forward", "25 three-steps-forward L1 commands retired",
			"64 wave L7 comparing P3 comparing-puzzles position-test repeat while diamond length-limit",
		} {
			if !slices.Contains(describe(log), want) {
				t.Errorf("no task is %q", want)
			}
		}
	}
}
