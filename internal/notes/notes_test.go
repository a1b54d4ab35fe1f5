package notes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

type (
	row   = []any
	sheet = []row
	// formula is a cell that a spreadsheet took for one.
	formula string
)

var header = row{"Id", "What", "Owner", "Note", "Fixed on"}

// desk is a ledger that is saved and read again after every workbook.
type desk struct {
	*testing.T
	dir    string
	ledger *Ledger
}

func newDesk(t *testing.T) *desk { return &desk{t, t.TempDir(), &Ledger{}} }

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// save writes a workbook that was published with some notes, and whose fix list now reads as typed.
func (d *desk) save(name string, published, typed sheet) {
	d.Helper()
	file := excelize.NewFile()
	for name, rows := range map[string]sheet{"Fix list": typed, "finding_notes": append(sheet{{"id", "subject", "owner", "note", "fixed_on"}}, published...)} {
		_, err := file.NewSheet(name)
		d.check(err)
		for i, row := range rows {
			for j, value := range row {
				cell := fmt.Sprintf("%c%d", 'A'+j, i+1)
				if typed, isFormula := value.(formula); isFormula {
					d.check(file.SetCellFormula(name, cell, string(typed)))
				} else {
					d.check(file.SetCellValue(name, cell, value))
				}
			}
		}
	}
	d.check(file.SaveAs(filepath.Join(d.dir, name+".xlsx")))
}

// take returns the warnings. The workbook named "current" is the one that people work in.
func (d *desk) take(name string) string {
	d.Helper()
	warnings := d.ledger.Take(Workbook{Path: filepath.Join(d.dir, name+".xlsx"), Key: name, IsCurrent: name == "current", IsReport: true})
	encoded, err := d.ledger.Encode()
	if d.check(err); encoded != nil {
		d.ledger, err = Parse(encoded)
		d.check(err)
	}
	return strings.Join(warnings, "\n")
}

func (d *desk) edit(name string, published sheet, typed ...row) string {
	d.Helper()
	d.save(name, published, append(sheet{header}, typed...))
	return d.take(name)
}

func (d *desk) expect(want ...string) {
	d.Helper()
	var got []string
	for _, n := range d.ledger.Notes() {
		got = append(got, strings.Join([]string{n.Subject, n.Owner, n.Text, n.FixedOn}, "|"))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		d.Error(diff)
	}
}

var noted = sheet{{"a", "A", "content", "one", "2025-03-14"}, {"b", "B", "", "two", ""}}

func TestRearrangingTheSheetLosesNoNote(t *testing.T) {
	for name, typed := range map[string]sheet{
		"sorted":            {header, noted[1], noted[0]},
		"header sorted too": {noted[0], header, noted[1]},
		"rows deleted":      {header},
		"all deleted":       {},
		"column deleted":    {{"Id", "Owner"}, {"a", "content"}, {"b"}},
		"columns moved":     {{"Our plan"}, {}, {"NOTES", "mine", "fixed on", " id ", "Owner"}, {"one", 1, "14.3.2025", "a", "content"}, {"two", 2, "", "b"}},
		"a row twice":       {header, noted[0], noted[1], {"a", "A"}, noted[1]},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.save("current", noted, typed)
			d.take("current")
			d.expect("A|content|one|2025-03-14", "B||two|")
		})
	}
}

func TestEmptyingACellClearsItAndOldWorkbooksDoNotBringItBack(t *testing.T) {
	d := newDesk(t)
	d.edit("january", nil, noted...)
	d.edit("current", noted, row{"a", "A", " ", "changed", "2025-03-14"}, row{"b", "B"})
	d.edit("january", nil, noted[1], noted[0]) // saved again
	d.edit("february", noted, noted...)
	d.expect("A||changed|2025-03-14")
	if encoded, _ := d.ledger.Encode(); !strings.Contains(string(encoded), `"two"`) {
		t.Error("the ledger has forgotten the cleared note")
	}
}

func TestTwoPeoplesEditsAreBothKept(t *testing.T) {
	d := newDesk(t)
	d.edit("older", noted, row{"a", "A", "design", "from the older", "2025-03-15"}, row{"b", "B", "", "two, and more"})
	d.edit("current", noted, row{"a", "A", "support", "from the latest", "2025-03-16"}, row{"b", "B"})
	d.expect("A|design, support|from the older\nfrom the latest|2025-03-16", "B||two, and more|")
	d.edit("older", noted, row{"a", "A", "design", "reworded", "2025-03-15"})
	d.expect("A|design, support|reworded\nfrom the latest|2025-03-16", "B||two, and more|")
}

func TestAWorkbookLeftOpenAndSavedOverTheNewOneClearsNothing(t *testing.T) {
	d := newDesk(t)
	d.edit("older", nil, noted...)
	d.edit("current", noted, noted...)
	for _, name := range []string{"older", "current"} {
		d.edit(name, nil, row{"a", "A"}, row{"b", "B", "late"})
		d.expect("A|content|one|2025-03-14", "B|late|two|")
	}
}

func TestOneWorkbookCanServeWeekAfterWeek(t *testing.T) {
	d := newDesk(t)
	for _, note := range []string{"one", "two", "one", "", "one"} {
		d.edit("current", nil, row{"a", "A", "content", note})
		d.expect("A|content|" + note + "|")
	}
}

func TestARowAddedByHandIsKeptOnce(t *testing.T) {
	d := newDesk(t)
	typed := sheet{append(header[:5:5], "What to do"), {"", "Login", "support", "slow on Mondays", "", "Ask the host"}, {"", "", "", "a stray thought"}, {"mine", "Own id", "design"}}
	for _, name := range []string{"current", "copy"} {
		d.save(name, nil, typed)
		d.take(name)
	}
	if got := fmt.Sprint(d.ledger.Notes()); len(d.ledger.Notes()) != 3 || !strings.Contains(got, "Login support Ask the host\nslow on Mondays") ||
		!strings.Contains(got, "a stray thought") || !strings.Contains(got, "{mine Own id design") {
		t.Error(got)
	}
}

func TestAFixListFromBeforeThereWereIDs(t *testing.T) {
	d := newDesk(t)
	file := excelize.NewFile()
	d.check(file.SetSheetName("Sheet1", "Fix list"))
	for i, r := range (sheet{{"What", "Evidence", "Notes"}, {"A", "It is slow."}, {"B", "It is hard.", "in a column of our own"}}) {
		d.check(file.SetSheetRow("Fix list", fmt.Sprint("A", i+1), &r))
	}
	d.check(file.SaveAs(filepath.Join(d.dir, "old.xlsx")))
	if warned := d.take("old"); warned != "" {
		t.Error(warned)
	}
	d.expect("B||in a column of our own|")
}

func TestCellsAreTakenAsTheyWereTyped(t *testing.T) {
	d := newDesk(t)
	warned := d.edit("current", nil,
		row{"a", "A", 7, formula("needs a hint"), time.Date(2025, 3, 14, 17, 30, 0, 0, time.UTC)},
		row{"b", "B", true, "", "March 14th, 2025"}, row{"c", "C", "", "", "3/4/2025"}, row{"d", "D", "", "", 12})
	d.expect("A|7|=needs a hint|2025-03-14", "B|TRUE||2025-03-14", "C|||3/4/2025", "D|||12")
	if strings.Count(warned, "not clearly a date") != 2 || !strings.Contains(warned, `of C is "3/4/2025"`) {
		t.Error(warned)
	}
}

func TestADamagedWorkbookIsToldOnceAndReadWhenMended(t *testing.T) {
	d := newDesk(t)
	d.edit("current", nil, noted...)
	path := filepath.Join(d.dir, "current.xlsx")
	whole, err := os.ReadFile(path)
	d.check(err)
	d.check(os.WriteFile(path, whole[:len(whole)/2], 0o666))
	if first, second := d.take("current"), d.take("current"); !strings.Contains(first, "damaged") || second != "" {
		t.Errorf("warned %q, then %q", first, second)
	}
	d.expect("A|content|one|2025-03-14", "B||two|")
	d.edit("current", nil, noted[0], row{"b", "B", "", "mended"})
	d.expect("A|content|one|2025-03-14", "B||mended|")
}

func TestALostHeaderIsTold(t *testing.T) {
	d := newDesk(t)
	d.save("current", noted, sheet{{"Id", "Owner", "Remarks", "Fixed on"}})
	if warned := d.take("current"); !strings.Contains(warned, "lost the header Note.") {
		t.Error(warned)
	}
}

func TestWithoutNotesThereIsNoLedger(t *testing.T) {
	d := newDesk(t)
	d.edit("current", nil, row{"a", "A"})
	if encoded, err := d.ledger.Encode(); encoded != nil || err != nil {
		t.Errorf("%s, %v", encoded, err)
	}
}
