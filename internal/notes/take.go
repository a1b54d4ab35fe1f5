package notes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/pipeline/ingest"
	"example.com/pipeline/report"
)

// Workbook is a file that people may have typed in.
type Workbook struct {
	Path string
	// Key names it in the ledger, which holds no path of the machine.
	Key string
	// IsCurrent marks one that people work in, where undoing an edit is an edit too. In an older one that is more likely a
	// colleague saving a copy that was open all along.
	IsCurrent bool
	// IsReport marks one that ought to have a fix list.
	IsReport bool
	// IsNamed marks the one in the settings, whose trouble is told at every run and not just once.
	IsNamed bool
}

// Named is the workbook of the notes setting.
func Named(path string) Workbook {
	return Workbook{Path: path, Key: "notes setting " + hash(filepath.Base(path)), IsCurrent: true, IsReport: true, IsNamed: true}
}

// Take enters the edits that are new in a workbook, and returns what to warn of. One that cannot be read changes no note,
// and is tried again next time.
func (l *Ledger) Take(w Workbook) (warnings []string) {
	last := l.Workbooks[w.Key]
	now, warnings, err := l.read(w, last)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		now = reading{Edition: last.Edition, Edits: last.Edits, Trouble: err.Error()}
		if w.IsNamed || now.Trouble != last.Trouble {
			warnings = []string{fmt.Sprintf(
				"the notes in %s could not be read: %s. Those read earlier are kept; for any others, put a sound .xlsx workbook in its place", w.Path, err)}
		}
	}
	put(&l.Workbooks, w.Key, now)
	return warnings
}

func (l *Ledger) read(w Workbook, last reading) (now reading, warnings []string, err error) {
	file, err := os.Open(w.Path)
	if err != nil {
		return now, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return now, nil, err
	}
	book, err := report.OpenWorkbook(file, info.Size())
	if err != nil || book.Fingerprint() == last.Fingerprint {
		return last, nil, err
	}
	found, err := book.Notes()
	if err != nil {
		return now, nil, err
	}
	if !found.HasFixList && (w.IsReport || found.Lacking != nil) {
		return now, nil, errors.New("it has no sheet named Fix list")
	}
	now, warnings = l.enter(w, found, last)
	now.Fingerprint = book.Fingerprint()
	if found.Lacking != nil {
		warnings = append(warnings, fmt.Sprintf("the Fix list in %s has lost the header %s. The earlier notes are kept; put the header back for new ones to be read",
			w.Path, strings.Join(found.Lacking, ", ")))
	}
	return now, warnings, nil
}

// enter sets each cell against what it held when it was last read, or else when it was published.
func (l *Ledger) enter(w Workbook, found report.WorkbookNotes, last reading) (now reading, warnings []string) {
	subjects := map[string]string{}
	typed, published := cellsOf(found.Typed, subjects), cellsOf(found.Published, subjects)
	if now.Edition = hash(fmt.Sprint(published)); now.Edition == last.Edition {
		now.Edits = last.Edits
	}
	fieldOf := func(id, name string) *field {
		r := l.record(id)
		r.Subject = cmp.Or(r.Subject, subjects[id])
		return r.field(name)
	}
	for id, row := range published {
		for name, value := range row {
			if value != "" {
				fieldOf(id, name).adopt(value, separators[name])
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(typed)) {
		for name, left := range typed[id] {
			saw, wasEdited := now.Edits[id][name]
			if !wasEdited {
				saw = published[id][name]
			}
			if left == saw || left == published[id][name] && !w.IsCurrent {
				continue
			}
			fieldOf(id, name).edit(saw, left, separators[name])
			now.Edits.set(id, name, left)
			if _, understood := ingest.ParseDay(left); name == fixedOn && left != "" && !understood {
				warnings = append(warnings, fmt.Sprintf("in %s, the Fixed on of %s is %.60q, which is not clearly a date. It is kept, but declares no change; write it like 2025-03-14",
					w.Path, cmp.Or(subjects[id], id), left))
			}
		}
	}
	return now, warnings
}
