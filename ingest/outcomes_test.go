package ingest

import (
	"strings"
	"testing"
)

func TestScores(t *testing.T) {
	for name, c := range map[string]struct {
		columns, cells, settings, solved string
		partial                          int
	}{
		"out of the row's maximum":          {columns: "score,max_score", cells: "2,2 1,2 0,2 1,1 1,", solved: "10011", partial: 1},
		"a share of it":                     {columns: "score,Points possible", cells: "5,10 4,10 1,1", settings: "pass_mark = 0.5", solved: "101", partial: 1},
		"a pass mark in points":             {columns: "score,max_score", cells: "2,5 1,5", settings: "pass_mark = 2", solved: "10", partial: 1},
		"right or wrong, at any weight":     {columns: "correct,max_score", cells: "1,5 0,5", solved: "10"},
		"unless it counts points after all": {columns: "correct,max_score", cells: "1,5 5,5", solved: "01", partial: 1},
		"rounded":                           {columns: "score", cells: "0.9999999 1.0000000000000002 0.9999 0.999 -1e-17", solved: "11100", partial: 1},
		"rounded at the pass mark":          {columns: "score", cells: "0.69999999 0.699", settings: "pass_mark = 0.7", solved: "10", partial: 1},
	} {
		t.Run(name, func(t *testing.T) {
			log := files{"a.csv": "student,task," + c.columns + "\na,t," + strings.ReplaceAll(c.cells, " ", "\na,t,")}.read(t, c.settings)
			wantSame(t, strings.NewReplacer("at", "", " ", "").Replace(brief(log)), c.solved)
			wantSame(t, log.Files[0].Partial, c.partial)
		})
	}
}

func TestAnUnreadableOutcomeRefusesTheRunOnlyIfItRecurs(t *testing.T) {
	const late, later = "x,1,timeout,2018-02-01 10:00\n", "y,1,Timeout,2018-02-01 11:00\n"
	good := header + goodRows(5000)
	for _, exports := range []files{{"a.csv": good + late + later}, {"a.csv": good + late, "b.csv": good + later}} {
		wantRefusal(t, request(t, "max_rejected_share = 1", exports.write(t.TempDir())), "line 5002", "recurs", "skipped_words")
	}
	wantRefusal(t, request(t, "", files{"a.csv": good + "x,1,2,2018-02-01\nx,1,9,2018-02-01\n"}.write(t.TempDir())),
		"pass_mark", "max_score", "skipped_words")
	wantSame(t, len(files{"a.csv": good + late + "Total,,57,\n", "b.csv": good + late + "Total,,58,\n"}.read(t, "").Rejected), 4)
}
