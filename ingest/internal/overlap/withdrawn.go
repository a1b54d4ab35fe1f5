package overlap

import (
	"maps"
	"math"
	"slices"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/table"
)

// repeatedPerMissing is how many of an older export's attempts a newer one must repeat for each that it lacks: nine tenths.
const repeatedPerMissing = 9

// Withdraw marks the attempts that were deleted at the source, and reports whether there were any.
func (c Comparison) Withdraw() (marked bool) {
	for _, older := range c.Exports {
		if _, standing := older.rows(); standing == 0 {
			continue
		}
		repeatedBy := older.repeatedBy()
		for _, rank := range slices.Sorted(maps.Keys(repeatedBy)) {
			newer, repeated := c.Exports[rank], 0
			if newer.MayBeCut || newer.Abridged {
				continue
			}
			// Of the rows that it repeats, some went to exports that are newer still.
			for other, rows := range repeatedBy {
				if other >= rank && merge.DayOf(c.Exports[other].First) >= merge.DayOf(newer.First) {
					repeated += rows
				}
			}
			for _, row := range c.findWithdrawn(older, newer, repeated/repeatedPerMissing) {
				row.Leave(merge.Withdrawn)
				marked = true
			}
		}
	}
	return marked
}

// stretch is a part of an older export that a newer one lacks altogether, as it would after a cut or an outage.
type stretch struct {
	kind  stretchKind
	which int // the day, or the file
}

type stretchKind int

const (
	noStretch stretchKind = iota
	beforeItsStart
	emptyDay
	headOfFile
	tailOfFile
)

// missingRow is an older export's row that stands.
type missingRow struct {
	merge.Row
	file    int
	stretch stretch
}

// findWithdrawn gives nothing if the newer export lacks more than most of the rows in its own days. A row in a stretch may
// only have been left out of that export, so it goes only with a student who is gone from all of it.
func (c Comparison) findWithdrawn(older, newer Export, most int) []missingRow {
	missing := c.listMissing(older, newer, most)
	erased := c.findErased(missing, newer, most)
	startsLater := slices.ContainsFunc(missing, func(row missingRow) bool { return row.stretch.kind == beforeItsStart && !erased[row.Student] })
	return slices.DeleteFunc(missing, func(row missingRow) bool {
		if erased[row.Student] {
			return startsLater && row.Day < merge.DayOf(newer.First)
		}
		return row.stretch.kind != noStretch || newer.HasRejected
	})
}

func (c Comparison) listMissing(older, newer Export, most int) (missing []missingRow) {
	isBefore := c.beforeStartOf(newer)
	days, counted := newer.days(), 0
	repeatedPlaces := slices.Repeat([][2]int{{math.MaxInt, -1}}, len(older.Files)) // the first and the last
	// The shared days come first, since they soon show a weekly export that repeats only a few resumed attempts.
	for _, shared := range []bool{true, false} {
		for i, file := range older.Files {
			places := &repeatedPlaces[i]
			for row := range c.Store.Rows(file.Source, func(day int32) bool { return days[day] == shared }) {
				if row.Fate != merge.Stands {
					places[0], places[1] = min(places[0], row.Place), max(places[1], row.Place)
					continue
				}
				var in stretch
				switch {
				case isBefore(row):
					in = stretch{kind: beforeItsStart}
				case !shared:
					in = stretch{emptyDay, int(row.Day)}
				default:
					counted++
				}
				if counted > most || most == 0 {
					return nil
				}
				missing = append(missing, missingRow{*row, i, in})
			}
		}
	}
	c.markEndsOfFiles(older, missing, repeatedPlaces)
	return missing
}

// beforeStartOf tells the rows that come before an export's first. Where their starts are equal it goes by the ids, and
// failing those a dated row may be earlier.
func (c Comparison) beforeStartOf(e Export) func(*merge.Row) bool {
	firstID := int64(math.MaxInt64)
	c.each(e, func(day int32) bool { return day == merge.DayOf(e.First) }, func(row *merge.Row) {
		if row.Start == e.First {
			firstID = min(firstID, row.ID)
		}
	})
	idsOrder := firstID != merge.Absent && !e.Files[0].TextIDs && !e.Files[0].Unordered
	return func(row *merge.Row) bool {
		if row.Start != e.First {
			return row.Start < e.First
		}
		return (idsOrder && row.ID < firstID) || (!idsOrder && c.Dated)
	}
}

// markEndsOfFiles finds the rows that a cut would have taken from a file in some other order than time's. A few rows at an
// end, among many elsewhere, are there by chance.
func (c Comparison) markEndsOfFiles(older Export, missing []missingRow, repeatedPlaces [][2]int) {
	const byChance = 4
	inOrder := table.Map(older.Files, func(file File) bool { return c.Dated && file.IsInOrderOfDays() })
	endOf := func(row missingRow) stretch {
		switch places := repeatedPlaces[row.file]; {
		case row.stretch.kind != noStretch, inOrder[row.file] && places[1] >= 0:
		case row.Place > places[1]:
			return stretch{tailOfFile, row.file}
		case row.Place < places[0]:
			return stretch{headOfFile, row.file}
		}
		return stretch{}
	}
	sizes := map[stretch]int{}
	for _, row := range missing {
		if row.stretch.kind == noStretch {
			sizes[endOf(row)]++
		}
	}
	for i, row := range missing {
		if end := endOf(row); end.kind != noStretch && sizes[end] > min(byChance, sizes[stretch{}]) {
			missing[i].stretch = end
		}
	}
}

// findErased lists the students whom the newer export lacks, and not only because it lacks a stretch: they have a row
// outside any, or are alone in one.
func (c Comparison) findErased(missing []missingRow, newer Export, most int) map[int32]bool {
	const several = -1
	erased, aloneIn, inSpan := map[int32]bool{}, map[stretch]int32{}, 0
	for _, row := range missing {
		student, seen := aloneIn[row.stretch]
		switch {
		case row.stretch.kind == noStretch:
			erased[row.Student] = true
		case (seen && student != row.Student) || row.Day < merge.DayOf(newer.First):
			aloneIn[row.stretch] = several
		default:
			aloneIn[row.stretch] = row.Student
		}
		if row.Day >= merge.DayOf(newer.First) {
			inSpan++
		}
	}
	for _, student := range aloneIn {
		if student != several && inSpan <= most {
			erased[student] = true
		}
	}
	if len(missing) == 0 || (len(aloneIn) == 0 && !newer.HasRejected) { // all go, whoever made them
		return nil
	}
	c.each(newer, anyDay, func(row *merge.Row) { delete(erased, row.Student) })
	return erased
}
