package overlap

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/table"
)

// repeatedPerMissing is how many of an older export's attempts a newer one must repeat for each that it lacks: nine tenths.
const repeatedPerMissing = 9

// Withdraw marks the attempts that were deleted at the source, and reports whether there were any.
func (c Comparison) Withdraw() (marked bool, err error) {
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
			withdrawn, err := c.findWithdrawn(older, newer, repeated/repeatedPerMissing)
			if err != nil {
				return false, err
			}
			for _, row := range withdrawn {
				row.Leave(merge.Withdrawn)
				marked = true
			}
		}
	}
	return marked, nil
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
func (c Comparison) findWithdrawn(older, newer Export, most int) (withdrawn []missingRow, err error) {
	missing, err := c.listMissing(older, newer, most)
	if err != nil || len(missing) == 0 {
		return nil, err
	}
	erased, err := c.findErased(missing, newer, most)
	startsLater := slices.ContainsFunc(missing, func(row missingRow) bool { return row.stretch.kind == beforeItsStart && !erased[row.Student] })
	return slices.DeleteFunc(missing, func(row missingRow) bool {
		if erased[row.Student] {
			return startsLater && row.Day < merge.DayOf(newer.First)
		}
		return row.stretch.kind != noStretch || newer.HasRejected
	}), err
}

func (c Comparison) listMissing(older, newer Export, most int) (missing []missingRow, err error) {
	isBefore, err := c.beforeStartOf(newer)
	days, counted := newer.days(), 0
	repeatedPlaces := make([][2]int, len(older.Files)) // the first and the last
	list := func(wanted func(day int32) bool) {
		for i, file := range older.Files {
			places := &repeatedPlaces[i]
			err = cmp.Or(err, c.Store.Each(file.Source, wanted, func(row *merge.Row) bool {
				if row.Fate != merge.Stands {
					places[0], places[1] = min(places[0], row.Place), max(places[1], row.Place)
					return true
				}
				var in stretch
				switch {
				case isBefore(row):
					in = stretch{kind: beforeItsStart}
				case !days[row.Day]:
					in = stretch{emptyDay, int(row.Day)}
				default:
					counted++
				}
				missing = append(missing, missingRow{*row, i, in})
				return counted <= most
			}))
		}
	}
	for i := range repeatedPlaces {
		repeatedPlaces[i] = [2]int{math.MaxInt, -1}
	}
	// The shared days come first, since they soon show a weekly export that repeats only a few resumed attempts.
	if list(func(day int32) bool { return days[day] }); counted > most || most == 0 {
		return nil, err
	}
	list(func(day int32) bool { return !days[day] })
	c.markEndsOfFiles(older, missing, repeatedPlaces)
	return missing, err
}

// beforeStartOf tells the rows that come before an export's first. Where their starts are equal it goes by the ids, and
// failing those a dated row may be earlier.
func (c Comparison) beforeStartOf(e Export) (isBefore func(*merge.Row) bool, err error) {
	firstID := int64(math.MaxInt64)
	err = c.each(e, func(day int32) bool { return day == merge.DayOf(e.First) }, func(row *merge.Row) {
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
	}, err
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
func (c Comparison) findErased(missing []missingRow, newer Export, most int) (map[int32]bool, error) {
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
	if len(aloneIn) == 0 && !newer.HasRejected { // all go, whoever made them
		return nil, nil
	}
	return erased, c.each(newer, anyDay, func(row *merge.Row) { delete(erased, row.Student) })
}
