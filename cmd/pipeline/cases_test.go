package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/internal/testutil"
)

// Each case is a small input that is easy to misread. One that has words for a refusal must be refused with them.
func TestTheSharedCasesAreReadRightOrRefused(t *testing.T) {
	for name, want := range map[string]struct{ attemptsAndSolved, refusal, onPage string }{
		"zone-added":     {refusal: "source_time_zone"},
		"task-renamed":   {attemptsAndSolved: "280 198"},
		"ids-renumbered": {refusal: "other ids for the attempts"},
		"ids-restart":    {refusal: "export_kind"},
		"milliseconds":   {refusal: "time_unit"},
		"coded-1-2":      {refusal: "pass_mark"},
		"missing-code":   {refusal: "skipped_words"},
		"student-erased": {attemptsAndSolved: "266 191", onPage: "withdrawn"},
		"two-schools":    {attemptsAndSolved: "560 400"},
		"date-ahead":     {attemptsAndSolved: "280 198", onPage: "line 282"},
		"counter":        {attemptsAndSolved: "14 7"},
		"date-column":    {attemptsAndSolved: "40 27"},
		"exponent-time":  {attemptsAndSolved: "3 1"},
		"worded-times":   {attemptsAndSolved: "3 3"},
		"two-point-task": {attemptsAndSolved: "1600 1200"},
		"nearly-one":     {attemptsAndSolved: "5 3", onPage: "partial credit"},
		"wrong-preset":   {attemptsAndSolved: "24 12"},
		"topic-table":    {attemptsAndSolved: "3 2"},
		"datashop":       {attemptsAndSolved: "4 1"},
		"event-log":      {attemptsAndSolved: "2 1"},
		"wide":           {attemptsAndSolved: "8 5"},
		"file-a-student": {attemptsAndSolved: "4 3"},
		"two-encodings":  {attemptsAndSolved: "2 1"},
		"id-in-path":     {attemptsAndSolved: "2 2"},
		"id-in-section":  {attemptsAndSolved: "280 198"},
	} {
		t.Run(name, func(t *testing.T) {
			folder, w := testutil.Shared(t, "cases/"+name), newWorkplace(t)
			args := []string{"run", filepath.Join(folder, "exports")}
			for flag, file := range map[string]string{"--config": "settings.toml", "--sections": "sections"} {
				if _, err := os.Stat(filepath.Join(folder, file)); err == nil {
					args = append(args, flag, filepath.Join(folder, file))
				}
			}
			if want.refusal != "" {
				w.contains(w.run(3, args...).stderr, want.refusal)
				return
			}
			w.run(0, args...)
			summary, page := w.rows("summary"), w.read("reports/latest/report.html")
			figure := func(column string) string { return summary[1][slices.Index(summary[0], column)] }
			if got := figure("attempts") + " " + figure("solved"); got != want.attemptsAndSolved {
				t.Errorf("attempts and solved are %s, want %s", got, want.attemptsAndSolved)
			}
			w.contains(page, want.onPage)
			for _, student := range w.rows("students")[1:] {
				if id := student[0]; strings.HasPrefix(name, "id-in-") && strings.Contains(page, id) {
					t.Errorf("the page shows %s", id)
				}
			}
		})
	}
}
