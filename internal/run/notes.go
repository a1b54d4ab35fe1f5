package run

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/pipeline/internal/notes"
	"example.com/pipeline/internal/publish"
)

// gatherNotes brings the folder's ledger up to date with its workbooks, and gives the job the notes.
func (j *Job) gatherNotes(folder *publish.Folder, observer Observer) (*notes.Ledger, error) {
	ledger, err := readLedger(folder, observer)
	if err != nil {
		return nil, err
	}
	paths, latest, err := folder.Workbooks()
	var workbooks []notes.Workbook
	for _, path := range paths {
		isReport := strings.HasPrefix(filepath.Base(path), "report.")
		workbooks = append(workbooks, notes.Workbook{Path: folder.Path(path), Key: path, IsCurrent: path == latest, IsReport: isReport})
	}
	j.takeNotes(ledger, workbooks, observer)
	return ledger, err
}

// takeNotes reads some workbooks, and then the one that the settings name.
func (j *Job) takeNotes(ledger *notes.Ledger, workbooks []notes.Workbook, observer Observer) {
	if named := j.Settings.NotesWorkbook; named != "" {
		workbooks = append(workbooks, notes.Named(named))
	}
	for _, workbook := range workbooks {
		for _, warning := range ledger.Take(workbook) {
			observer.Warn(warning)
		}
	}
	j.Settings.Findings.Notes = ledger.Notes()
}

// readLedger starts afresh if the ledger is damaged, since the workbooks that are left can rebuild it.
func readLedger(folder *publish.Folder, observer Observer) (*notes.Ledger, error) {
	encoded, err := folder.ReadLedger()
	if err == nil && encoded == nil {
		return &notes.Ledger{}, nil
	}
	if err == nil {
		var ledger *notes.Ledger
		if ledger, err = notes.Parse(encoded); err == nil {
			return ledger, nil
		}
	}
	aside, asideErr := folder.SetLedgerAside()
	if asideErr == nil {
		observer.Warn(fmt.Sprintf("the ledger of notes could not be read (%s), so it is made anew from the workbooks. The old one is %s", err, aside))
	}
	return &notes.Ledger{}, asideErr
}

func saveLedger(folder *publish.Folder, ledger *notes.Ledger) error {
	encoded, err := ledger.Encode()
	if err != nil || encoded == nil {
		return err
	}
	return folder.WriteLedger(encoded)
}
