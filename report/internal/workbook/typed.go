package workbook

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/pipeline/report/internal/xlsx"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// typedColumns are the fix list's columns that people fill in.
var typedColumns = []table.AnyKey{schema.Owner, schema.Note, schema.FixedOn}

// Notes are what a workbook says of the findings.
type Notes struct {
	// Typed are the rows of the fix list as they are now, and Published the notes that the workbook was written with.
	Typed, Published []NoteRow
	// HasFixList is false for somebody else's workbook, and where the sheet was renamed or removed.
	HasFixList bool
	// Lacking lists the headers that have gone from a fix list that was written with them.
	Lacking []string
}

// NoteRow is a row's notes. One that was added by hand may have no ID.
type NoteRow struct {
	ID, Subject string
	// Cells holds the text of owner, note and fixed_on, where the sheet has those columns. A date's cell reads as ISO.
	Cells map[string]string
}

// ReadNotes reads the fix list. It finds the columns by their headers and takes the rows in any order.
func ReadNotes(book *xlsx.Book) (Notes, error) {
	sheets, err := book.Rows(fixListSheet, schema.NotesTable.Name)
	if err != nil {
		return Notes{}, err
	}
	list, published := newNoteSheet(sheets[0], book.Is1904), newNoteSheet(sheets[1], book.Is1904)
	notes := Notes{Typed: list.notes(whatColumn), Published: published.notes(schema.Subject), HasFixList: book.Has(fixListSheet)}
	for _, key := range append([]table.AnyKey{schema.FindingID}, typedColumns...) {
		if book.Has(schema.NotesTable.Name) && !list.has(key) {
			notes.Lacking = append(notes.Lacking, key.Title())
		}
	}
	return notes, nil
}

// noteSheet is the rows below a header.
type noteSheet struct {
	columns map[string]int
	rows    []xlsx.Row
	is1904  bool
}

// newNoteSheet takes for the header the row that names the most columns of notes: people put titles above it, or sort it
// in among the rows.
func newNoteSheet(rows []xlsx.Row, is1904 bool) noteSheet {
	best, most := noteSheet{}, 0
	for i, row := range rows {
		s := noteSheet{columns: map[string]int{}, is1904: is1904}
		for _, column := range slices.Backward(slices.Sorted(maps.Keys(row))) {
			s.columns[headerKey(row[column].Value)] = column
		}
		named := slices.DeleteFunc(append([]table.AnyKey{schema.FindingID}, typedColumns...), func(key table.AnyKey) bool { return !s.has(key) })
		if len(named) > most {
			isTitle := func(row xlsx.Row) bool { return len(row) == 1 }
			s.rows = append(slices.DeleteFunc(slices.Clone(rows[:i]), isTitle), rows[i+1:]...)
			best, most = s, len(named)
		}
		if most > len(typedColumns) {
			break
		}
	}
	return best
}

// headerKey makes "Fixed on" the same as "fixed_on", and "Notes" as "Note".
func headerKey(header string) string {
	letters := strings.FieldsFunc(strings.ToLower(header), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.TrimSuffix(strings.Join(letters, ""), "s")
}

func (s noteSheet) has(key table.AnyKey) bool {
	_, found := s.columns[headerKey(key.Title())]
	return found
}

func (s noteSheet) cell(row xlsx.Row, key table.AnyKey) xlsx.Cell {
	if column, found := s.columns[headerKey(key.Title())]; found {
		return row[column]
	}
	return xlsx.Cell{}
}

func (s noteSheet) notes(subject table.AnyKey) []NoteRow {
	return table.Map(s.rows, func(row xlsx.Row) NoteRow {
		note := NoteRow{ID: strings.TrimSpace(s.cell(row, schema.FindingID).Value), Subject: text(s.cell(row, subject)), Cells: map[string]string{}}
		for _, key := range typedColumns {
			if s.has(key) {
				note.Cells[key.Name()] = text(s.cell(row, key))
			}
		}
		if cell := s.cell(row, schema.FixedOn); cell.Value != "" {
			note.Cells[schema.FixedOn.Name()] = s.day(cell)
		}
		// Whoever adds a row may well write in the columns of the findings' own text.
		if name := schema.Note.Name(); note.ID == "" && s.has(schema.FindingID) {
			texts := []string{text(s.cell(row, schema.Evidence)), text(s.cell(row, actionColumn)), note.Cells[name]}
			note.Cells[name] = cmp.Or(strings.Join(slices.DeleteFunc(texts, func(t string) bool { return t == "" }), "\n"), note.Subject)
		}
		return note
	})
}

// text is what was typed, also where a spreadsheet took it for a formula.
func text(cell xlsx.Cell) string {
	switch {
	case cell.Formula != "":
		return "=" + cell.Formula
	case strings.TrimSpace(cell.Value) == "":
		return ""
	}
	return strings.ReplaceAll(cell.Value, "\r\n", "\n")
}

// day spells out a spreadsheet's number of days. A number that is no likely date, such as a week's, stays as it is.
func (s noteSheet) day(cell xlsx.Cell) string {
	const daysTo1904 = 1462
	days, err := strconv.ParseFloat(cell.Value, 64)
	if s.is1904 {
		days += daysTo1904
	}
	day := time.Unix(0, 0).UTC().AddDate(0, 0, int(math.Floor(days))-unixEpochSerial)
	if !cell.IsNumber || err != nil || !isLikelyDay(day) {
		return strings.TrimSpace(cell.Value)
	}
	return day.Format(time.DateOnly)
}

func isLikelyDay(day time.Time) bool { return day.Year() >= 1970 && day.Year() < 2200 }
