package simulate

import (
	"os"
	"path/filepath"
	"strings"
)

// format writes days of attempts to all the files that are open.
type format interface {
	open(*os.File) error
	write(*batch) error
	// closeOldest finishes the file that was opened first.
	closeOldest() error
}

// exports deals the days into weekly folders.
type exports struct {
	Options
	files    *output
	dir      string
	calendar []day
	course   *course
	format   format
	opened   int // weeks
}

func newExports(files *output, dir string, w *world) *exports {
	e := &exports{Options: w.Options, files: files, dir: dir, calendar: w.calendar, course: w.course}
	e.format = newCSV(w.Options)
	if w.Format == "parquet" {
		e.format = newParquet(w.Options)
	}
	return e
}

func (e *exports) add(b *batch) error {
	week := b.day / 7
	if week == missingWeek(e.Options) {
		return nil
	}
	for ; e.opened <= week || e.Cumulative && e.opened < e.Weeks; e.opened++ {
		if err := e.open(e.opened); err != nil {
			return err
		}
	}
	if err := e.format.write(b); err != nil || b.day%7 < 6 {
		return err
	}
	return e.format.closeOldest()
}

// open starts a week's folder. Its own catalogue is what makes a folder an export.
func (e *exports) open(week int) error {
	if week == missingWeek(e.Options) {
		return nil
	}
	dir := filepath.Join(e.dir, e.Name+"-"+e.calendar[7*week+6].date.FormattedString())
	if err := e.files.mkdir(dir); err != nil {
		return err
	}
	if err := e.files.writeCSV(filepath.Join(dir, "tasks.csv"), e.course.catalogueRows(week < editWeek(e.Options))); err != nil {
		return err
	}
	file, err := e.files.create(filepath.Join(dir, "attempts."+e.Format))
	if err != nil {
		return err
	}
	return e.format.open(file)
}

func (c *course) catalogueRows(beforeEdits bool) [][]string {
	rows := [][]string{{"task", "name", "level", "level_name", "phase", "concepts", "game_concepts"}}
	for _, t := range c.catalogue.Tasks {
		if beforeEdits && t.Edits != nil {
			t.Name += "-draft"
		}
		level := c.catalogue.Levels[t.Level]
		rows = append(rows, []string{
			t.ID, t.Name, level.Label, level.Name, c.catalogue.Phases[t.Phase].Label,
			strings.Join(t.Concepts, ";"), strings.Join(t.GameConcepts, ";"),
		})
	}
	return rows
}
