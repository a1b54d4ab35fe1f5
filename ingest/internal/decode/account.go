package decode

import (
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
)

// account counts the batch's rows by their fates, and leaves only the attempts pending.
func (d *decoder) account(from int) {
	attempts := 0
	for row, fate := range d.fates {
		switch fate {
		case kept:
			attempts++
			d.noteAttempt(d.outline(row))
		case noOutcome:
			d.NoOutcome++
			fallthrough
		case skipped:
			d.Skipped++
		default:
			d.reject(row, fate)
		}
	}
	if d.noting != nil {
		d.noting.noteRows(d)
	}
	if attempts < len(d.fates) {
		rows := d.pending
		rows.Cores, rows.Ends, rows.Labels = onlyKept(rows.Cores, from, d.fates), onlyKept(rows.Ends, from, d.fates), onlyKept(rows.Labels, from, d.fates)
		for i, column := range rows.Attributes {
			rows.Attributes[i] = onlyKept(column, from, d.fates)
		}
	}
}

// The values of OnlyStudent that are no student.
const (
	noOne   = -1
	several = -2
)

// outline is all that a file's account needs of an attempt.
type outline struct {
	start, end int64 // the end may be merge.Absent
	student    int32
}

func (d *decoder) outline(row int) outline {
	o := outline{start: d.cores[row].Start, end: merge.Absent, student: d.cores[row].Student}
	if d.ends != nil {
		o.end = d.ends[row]
	}
	return o
}

func (d *decoder) noteAttempt(attempt outline) {
	d.Attempts++
	if d.OnlyStudent == noOne {
		d.OnlyStudent = attempt.student
	} else if d.OnlyStudent != attempt.student {
		d.OnlyStudent = several
	}
	instant := max(attempt.start, attempt.end)
	d.FirstStart, d.LastStart = min(d.FirstStart, attempt.start), max(d.LastStart, attempt.start)
	d.First, d.Last, d.LastEnd = min(d.First, instant), max(d.Last, instant), max(d.LastEnd, attempt.end)
	if number := merge.DayOf(instant); (number != d.dayNumber || d.day == nil) && !d.Counter {
		if d.Days[number] == nil {
			d.Days[number] = &Day{}
		}
		d.day, d.dayNumber = d.Days[number], number
	}
	if day := d.day; day != nil {
		if day.Rows++; len(day.Students) < ListedStudents && !slices.Contains(day.Students, attempt.student) {
			day.Students = append(day.Students, attempt.student)
		}
	}
}

func onlyKept[Row any](rows []Row, from int, fates []fate) []Row {
	if len(rows) == 0 {
		return rows
	}
	remaining := rows[:from]
	for i, fate := range fates {
		if fate == kept {
			remaining = append(remaining, rows[from+i])
		}
	}
	return remaining
}

func (d *decoder) reject(row int, why fate) {
	if d.reasons[why] == "" {
		d.reasons[why] = d.describe(row, why)
	}
	switch core := d.cores[row]; {
	case why == heldBack:
		d.HeldBack++
	case (why == unknownOutcome || why == outOfScale) && core.Student != value.NoID && core.Task != value.NoID: // not a row of totals
		d.noteUnreadOutcome(row, why)
	}
	d.Rejected = append(d.Rejected, tabular.BadRow{Line: d.Rows + row, Reason: d.reasons[why]})
}

// describe gives the reason for a fate, and keeps the row as its example.
func (d *decoder) describe(row int, why fate) (reason string) {
	if why == heldBack {
		return history.HeldBack
	}
	fault := faults[why]
	role := fault.role
	if role == layout.Start && !d.has(role) {
		role = layout.End
	}
	if reason = d.roles.ColumnName(role) + " " + fault.problem; d.table.Reshaped != nil {
		reason += ", in this row of what the sql returns"
	}
	if why == earlyStart && d.HasEarliestDate {
		fault.remedy = "It is before earliest_date. To leave such rows out, give the file an sql that does."
	}
	d.Examples[reason] = Example{strings.Clone(value.Trim(d.texts(role)(row))), fault.remedy}
	return reason
}

func (d *decoder) noteUnreadOutcome(row int, why fate) {
	const mostWords = 1000 // a column of free text is refused for its share
	cell, core := value.Trim(d.texts(layout.Solved)(row)), d.cores[row]
	word := OffScale
	if why == unknownOutcome {
		word = strings.ToLower(cell)
	}
	if unread := d.UnreadOutcomes[word]; unread != nil {
		unread.Rows++
	} else if len(d.UnreadOutcomes) < mostWords {
		d.UnreadOutcomes[strings.Clone(word)] = &UnreadOutcome{
			Rows: 1, Cell: strings.Clone(cell), Attempt: [3]int64{int64(core.Student), int64(core.Task), core.Start}, index: len(d.Rejected),
		}
	}
}
