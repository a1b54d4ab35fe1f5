package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/internal/testutil"
)

const (
	latestWorkbook = "reports/latest/report.xlsx"
	fixList        = "Fix list"
)

// addExports copies the sample's exports up to a day into the folder exports.
func (w *workplace) addExports(upTo string) {
	for _, entry := range must(os.ReadDir(w.sample())) {
		if name := entry.Name(); entry.IsDir() && name <= "sample-"+upTo && !w.exists("exports/"+name) {
			w.check(os.CopyFS(w.path("exports/"+name), os.DirFS(filepath.Join(w.sample(), name))))
		}
	}
}

// typeBeside fills cells of the first row in a fix list that has some text.
func (w *workplace) typeBeside(workbook, text string, cells map[string]any) {
	w.Helper()
	file := must(excelize.OpenFile(w.path(workbook)))
	rows := must(file.GetRows(fixList))
	row := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, text) })
	for header, value := range cells {
		w.check(file.SetCellValue(fixList, must(excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, row+1)), value))
	}
	w.check(file.Save())
}

// lookUp gives some columns of the first row that has a text.
func lookUp(rows [][]string, text string, columns ...string) string {
	at := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, text) })
	if at < 0 {
		return "no row has " + text
	}
	var cells []string
	for _, column := range columns {
		cells = append(cells, rows[at][slices.Index(rows[0], column)])
	}
	return strings.Join(cells, "|")
}

func (w *workplace) fixList(workbook string) [][]string {
	return must(must(excelize.OpenFile(w.path(workbook))).GetRows(fixList))
}

func (w *workplace) equal(got, want string) {
	w.Helper()
	if got != want {
		w.Errorf("got %q, want %q", got, want)
	}
}

func TestANoteReachesTheNextWorkbookPageAndTable(t *testing.T) {
	w := newWorkplace(t)
	w.addExports("2025-03-16")
	w.run(0, "run", "exports")
	const note = "=1+1 <b>_x0041_</b>\nŘehoř 🚀"
	id := lookUp(w.rows("findings"), "silent-orchard", "id")
	w.typeBeside(latestWorkbook, id, map[string]any{"Owner": "007", "Note": strings.Replace(note, "_x", "_x005F_x", 1), "Fixed on": time.Date(2025, 3, 14, 0, 0, 0, 0, time.UTC)})
	w.write("reports/latest/~$report.xlsx", "open in Excel")
	w.write("reports/latest/.~lock.report.xlsx#", "open in LibreOffice")

	w.addExports("2025-03-30")
	for range 2 {
		w.equal(w.run(0, "run", "exports").stderr, "")
		w.equal(lookUp(w.rows("findings"), id, "name", "owner", "note", "fixed_on"), "silent-orchard|007|'"+note+"|2025-03-14")
		w.equal(lookUp(w.fixList(latestWorkbook), id, "Owner", "Note", "Fixed on"), "007|"+note+"|2025-03-14")
		w.contains(w.read("reports/latest/report.html"), "<b>Owner</b> 007", "<b>Fixed on</b> 2025-03-14", "1 &lt;b&gt;_x0041_&lt;/b&gt;\nŘehoř 🚀")
	}
}

func TestNotesOutliveTheirFindingsAndEveryKindOfRun(t *testing.T) {
	w := newWorkplace(t)
	w.addExports("2025-03-30")
	w.run(0, "run", "exports")
	id := lookUp(w.rows("findings"), "narrow-tunnel", "id")
	w.typeBeside(latestWorkbook, id, map[string]any{"Note": "first"})

	w.run(0, "run", "exports", "--as-of", "2025-01-19")
	const early = "reports/as-of-2025-01-19/report.xlsx"
	w.equal(lookUp(w.fixList(early), id, "What", "Status", "Note"), "narrow-tunnel|note only|first")
	w.typeBeside(early, id, map[string]any{"Owner": "content team"})
	w.run(0, "run", "exports/sample-2025-01-12")
	w.equal(lookUp(w.rows("finding_notes"), id, "owner", "note"), "content team|first")

	for _, report := range []string{"2025-01-12", "2025-03-30", "as-of-2025-01-19"} {
		w.check(os.RemoveAll(w.path("reports/" + report)))
	}
	w.run(0, "run", "exports")
	w.equal(lookUp(w.rows("findings"), id, "owner", "note"), "content team|first")

	w.typeBeside(latestWorkbook, id, map[string]any{"Owner": "", "Note": "second"})
	for range 2 {
		w.run(0, "run", "exports")
		w.equal(lookUp(w.rows("findings"), id, "owner", "note"), "|second")
	}

	w.write("reports/.pipeline-notes.json", "{")
	w.write(latestWorkbook, "PK cut short")
	w.contains(w.run(0, "run", "exports").stderr, "ledger of notes could not be read", "2025-03-30/report.xlsx could not be read")
	w.equal(lookUp(w.rows("findings"), id, "owner", "note"), "|second")
}

func TestTheNotesSettingNamesAWorkbookAnywhere(t *testing.T) {
	w := newWorkplace(t)
	w.addExports("2025-03-30")
	w.write("team/settings.toml", "notes = '../exports/ours.xlsx'")
	withNotes := []string{"run", "exports", "--config", "team/settings.toml"}
	w.contains(w.run(0, withNotes...).stderr, "ours.xlsx could not be read: no such file")

	w.write("exports/ours.xlsx", w.read(latestWorkbook))
	w.typeBeside("exports/ours.xlsx", "silent-orchard", map[string]any{"Note": "a hint is coming"})
	w.equal(w.run(0, withNotes...).stderr, "")
	w.equal(lookUp(w.rows("findings"), "silent-orchard", "note"), "a hint is coming")
	w.contains(w.run(0, "query", "FROM findings", "exports", "--config", "team/settings.toml").stdout, "a hint is coming")
}

func TestAFindingIsAcknowledgedByItsID(t *testing.T) {
	w := newWorkplace(t)
	w.run(0, "run", w.sample())
	w.contains(w.read("reports/latest/report.html"), "[[findings.acknowledge]]")
	w.write("settings.toml", fmt.Sprintf("[[findings.acknowledge]]\nid = %q\nnote = 'meant so'", lookUp(w.fixList(latestWorkbook), "silent-orchard", "Id")))
	w.run(0, "run", w.sample(), "--config", "settings.toml")
	w.equal(lookUp(w.rows("findings"), "silent-orchard", "acknowledged"), "meant so")
	w.equal(lookUp(w.rows("findings"), "narrow-tunnel", "acknowledged"), "")
}

func TestNotesSurviveLibreOffice(t *testing.T) {
	soffice := testutil.Program(t, "soffice")
	if testing.Short() {
		t.Skip("skipped: LibreOffice is slow to start")
	}
	w := newWorkplace(t)
	const note = " =SUM(A1) <&> _x0041_ bell\a\nŘehoř 🚀"
	w.run(0, "run", w.sample())
	w.typeBeside(latestWorkbook, "silent-orchard", map[string]any{"Note": strings.NewReplacer("_x", "_x005F_x", "\a", "_x0007_").Replace(note), "Fixed on": "14 March 2025"})
	w.typeBeside(latestWorkbook, "frozen-garden", map[string]any{"Note": "to be cleared"})
	w.run(0, "run", w.sample())
	w.typeBeside(latestWorkbook, "frozen-garden", map[string]any{"Note": "", "Owner": "007"})
	w.finish(0, exec.Command(soffice, "-env:UserInstallation=file://"+w.path("profile"), "--headless", "--convert-to", "xlsx", "--outdir", w.path("saved"), w.path(latestWorkbook)))

	w.write(latestWorkbook, w.read("saved/report.xlsx"))
	for range 2 { // the second time, the saved workbook is all that there is
		w.write("settings.toml", "notes = 'saved/report.xlsx'")
		w.equal(w.run(0, "run", w.sample(), "--config", "settings.toml").stderr, "")
		w.equal(lookUp(w.rows("findings"), "silent-orchard", "note", "fixed_on"), "'"+note+"|2025-03-14")
		w.equal(lookUp(w.rows("findings"), "frozen-garden", "owner", "note"), "007|")
		w.check(os.RemoveAll(w.path("reports")))
	}
}

// weeksWithAHardTask is four weeks in which new students try ten tasks of a level, and solve one of them at its own rate.
func weeksWithAHardTask(first time.Time, hardSuccess float64) string {
	random, rows := rand.New(rand.NewPCG(1, uint64(first.Unix()))), []string{"student,task,level,solved,start"}
	for student := range 280 {
		day := first.AddDate(0, 0, student/10).Format(time.DateOnly)
		for place, task := range random.Perm(10) {
			success := 0.75
			if task == 3 {
				success = hardSuccess
			}
			rows = append(rows, fmt.Sprintf("s%s-%d,t%d,1,%v,%s 10:0%d:00", day, student, task, random.Float64() < success, day, place))
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

func TestALaterReportSaysWhetherAFixHelped(t *testing.T) {
	fixed := time.Date(2025, 2, 3, 0, 0, 0, 0, time.UTC)
	for verdict, successAfter := range map[string]float64{"easier": 0.75, "harder": 0.05} {
		t.Run(verdict, func(t *testing.T) {
			w := newWorkplace(t)
			w.write("exports/1.csv", weeksWithAHardTask(fixed.AddDate(0, 0, -28), 0.25))
			w.run(0, "run", "exports")
			w.typeBeside(latestWorkbook, "t3", map[string]any{"Note": "Added a hint.", "Fixed on": fixed})
			w.write("exports/2.csv", weeksWithAHardTask(fixed, successAfter))
			w.equal(w.run(0, "run", "exports").stderr, "")
			w.equal(lookUp(w.rows("changes"), "t3", "date", "source", "note", "verdict"), "2025-02-03|declared|Added a hint.|"+verdict)
			w.contains(w.read("reports/latest/report.html"), "Added a hint.")

			w.write("other.csv", firstWeek) // a fix to a task that the exports lack stops no run
			w.run(0, "run", "other.csv")
		})
	}
}
