package findings

import (
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Note is what people have typed beside a finding, which need not be among this week's.
type Note struct {
	// ID is the finding's, and Subject what it was about.
	ID, Subject string
	Owner, Text string
	// FixedOn is an ISO date, or else whatever was typed.
	FixedOn string
}

// Day is the day of the fix, or table.Missing.
func (n Note) Day() arrow.Date32 {
	day, err := time.Parse(time.DateOnly, n.FixedOn)
	if err != nil {
		return table.Missing
	}
	return arrow.Date32FromTime(day)
}

// noteColumns are the findings' ids, and the notes that bear them.
func noteColumns(rows []row, notes []Note) []table.Column {
	byID := make(map[string]Note, len(notes))
	for _, note := range notes {
		byID[note.ID] = note
	}
	ids := table.Map(rows, row.id)
	return []table.Column{
		schema.FindingID.With(ids),
		schema.Owner.With(table.Map(ids, func(id string) string { return byID[id].Owner })),
		schema.Note.With(table.Map(ids, func(id string) string { return byID[id].Text })),
		schema.FixedOn.With(table.Map(ids, func(id string) arrow.Date32 { return byID[id].Day() })),
	}
}

// notesTable lists every note, whether or not its finding is there.
func notesTable(notes []Note) *table.Table {
	return schema.NotesTable.New(
		schema.FindingID.With(table.Map(notes, func(n Note) string { return n.ID })),
		schema.Subject.Means("What the finding was about").With(table.Map(notes, func(n Note) string { return n.Subject })),
		schema.Owner.With(table.Map(notes, func(n Note) string { return n.Owner })),
		schema.Note.With(table.Map(notes, func(n Note) string { return n.Text })),
		table.Text(schema.FixedOn.Name(), schema.FixedOn.Title(), "The day of the fix, or what was typed there if it is not a date",
			table.Map(notes, func(n Note) string { return n.FixedOn })),
	)
}
