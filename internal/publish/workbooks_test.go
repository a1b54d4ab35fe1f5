package publish

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWorkbooksAreListedWithTheLatestLast(t *testing.T) {
	out := t.TempDir()
	later := stage(t, out, "later")
	must(t, errors.Join(later.Publish("2025-03-16"), later.Close()))
	must(t, publishDay(t, out, "first"))
	for _, name := range []string{"report.edited-10.xlsx", "report.edited-9.xlsx", "report.ods", "~$report.xlsx", "budget.ods", "../theirs/report.xlsx"} {
		put(t, filepath.Join(out, day, name), "")
	}
	f := stage(t, out, "next")
	paths, latest, err := f.Workbooks()
	must(t, errors.Join(err, f.Close()))
	want := []string{"2025-03-16/report.xlsx", day + "/report.ods", day + "/report.edited-9.xlsx", day + "/report.edited-10.xlsx", day + "/report.xlsx"}
	if diff := cmp.Diff(want, paths); diff != "" || latest != day+"/report.xlsx" {
		t.Error(diff, latest)
	}
}

func TestAWorkbookSavedWhileItsReportIsReplacedIsKept(t *testing.T) {
	report, old := filepath.Join(t.TempDir(), day), filepath.Join(t.TempDir(), "old")
	put(t, filepath.Join(report, "report.xlsx"), "as published")
	put(t, filepath.Join(report, "untouched.xlsx"), "carried over already")
	carryLateSaves := watchWorkbooks(report)
	put(t, filepath.Join(report, "saving.tmp"), "just saved")
	must(t, errors.Join(os.Rename(filepath.Join(report, "saving.tmp"), filepath.Join(report, "report.xlsx")), os.Rename(report, old)))
	put(t, filepath.Join(report, "report.xlsx"), "new")
	must(t, carryLateSaves(old))
	expect(t, report, map[string]string{"report.xlsx": "new", "report.edited-1.xlsx": "just saved"})
}
