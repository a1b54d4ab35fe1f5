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
			d.noteSpan(row)
			d.noteStudent(d.cores[row].Student)
		case noOutcome:
			d.NoOutcome++
			fallthrough
		case skipped:
			d.Skipped++
		default:
			d.reject(row, fate)
		}
	}
	d.Attempts += attempts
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

func (d *decoder) noteStudent(student int32) {
	if d.OnlyStudent == noOne {
		d.OnlyStudent = student
	} else if d.OnlyStudent != student {
		d.OnlyStudent = several
	}
}

func (d *decoder) noteSpan(row int) {
	instant := d.cores[row].Start
	d.FirstStart, d.LastStart = min(d.FirstStart, instant), max(d.LastStart, instant)
	if d.ends != nil {
		instant, d.LastEnd = max(instant, d.ends[row]), max(d.LastEnd, d.ends[row])
	}
	d.First, d.Last = min(d.First, instant), max(d.Last, instant)
	if number := merge.DayOf(instant); (number != d.dayNumber || d.day == nil) && !d.Counter {
		if d.Days[number] == nil {
			d.Days[number] = &Day{}
		}
		d.day, d.dayNumber = d.Days[number], number
	}
	if day, student := d.day, d.cores[row].Student; day != nil {
		if day.Rows++; len(day.Students) < ListedStudents && !slices.Contains(day.Students, student) {
			day.Students = append(day.Students, student)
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
