package report

import (
	"io"

	"example.com/pipeline/report/internal/workbook"
	"example.com/pipeline/report/internal/xlsx"
)

type (
	// WorkbookNotes are the rows of a workbook's fix list, and the notes that it was written with.
	WorkbookNotes = workbook.Notes
	// NoteRow is one row's owner, note and day of the fix.
	NoteRow = workbook.NoteRow
)

// SavedWorkbook is a workbook that people may have typed in.
type SavedWorkbook struct{ book *xlsx.Book }

// OpenWorkbook reads no more than a workbook's list of sheets.
func OpenWorkbook(file io.ReaderAt, size int64) (SavedWorkbook, error) {
	book, err := xlsx.Open(file, size)
	return SavedWorkbook{book}, err
}

// Fingerprint changes whenever the workbook's content does.
func (w SavedWorkbook) Fingerprint() string { return w.book.Fingerprint }

// Notes reads the fix list, and none of the large sheets.
func (w SavedWorkbook) Notes() (WorkbookNotes, error) { return workbook.ReadNotes(w.book) }
