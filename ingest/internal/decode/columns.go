package decode

import (
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/value"
)

var outcomeFates = [...]fate{value.Empty: noOutcome, value.NoAnswer: skipped, value.Unknown: unknownOutcome, value.OutOfScale: outOfScale}

var solvedValues = [len(outcomeFates)]uint8{value.Solved: 1}

func (d *decoder) readOutcomes() {
	text, maxScore := d.texts(layout.Solved), d.texts(layout.MaxScore)
	for row := range d.cores {
		full := 1.0
		if d.OutOfMax {
			full = fullMarks(maxScore(row))
		}
		outcome := d.outcomes.Parse(text(row), full)
		d.fates[row], d.cores[row].Partial = outcomeFates[outcome], outcome == value.Partial
		d.cores[row].Solved = solvedValues[outcome]
	}
	if d.has(layout.Actor) {
		actor := d.texts(layout.Actor)
		for row := range d.cores {
			if strings.EqualFold(value.Trim(actor(row)), layout.TutorActs) {
				d.befall(row, skipped)
			}
		}
	}
}

// fullMarks reads a cell of max_score. A row that states none has 1.
func fullMarks(cell string) float64 {
	if full, ok := value.Score(value.Trim(cell)); ok && full >= 0 {
		return full
	}
	return 1
}

// integers is a role's column if it holds native integers and no nulls, or only texts of natural numbers. It is good until the
// next call.
func (d *decoder) integers(role layout.Role) []int64 {
	switch column := d.column(role).(type) {
	case *array.Int64:
		if column.NullN() == 0 {
			return column.Values()
		}
	case *array.StringView:
		d.naturals = slices.Grow(d.naturals[:0], column.Len())[:column.Len()]
		if value.ViewsOf(column).Naturals(d.naturals) {
			return d.naturals
		}
	}
	return nil
}

// number returns the numbers of a role's ids, good until the next call.
func (d *decoder) number(role layout.Role, ids *IDs) []int32 {
	d.indexes = slices.Grow(d.indexes[:0], len(d.cores))[:len(d.cores)]
	indexes, integers := d.indexes, d.integers(role)
	ids.mutex.Lock()
	defer ids.mutex.Unlock()
	if integers != nil {
		for row, id := range integers {
			indexes[row] = ids.dictionary.IndexInteger(id)
		}
		return indexes
	}
	text := d.texts(role)
	if role == layout.Concepts && d.has(layout.SpareConcepts) {
		text = orElse(text, d.texts(layout.SpareConcepts))
	}
	for row := range indexes {
		indexes[row] = ids.dictionary.Index(text(row))
	}
	return indexes
}

func orElse(text, spare func(row int) string) func(row int) string {
	return func(row int) string {
		if cell := text(row); !value.IsMissing(value.Trim(cell)) {
			return cell
		}
		return spare(row)
	}
}

func (d *decoder) readStudentsAndTasks() {
	for row, student := range d.number(layout.Student, d.Students) {
		if d.cores[row].Student = student; student < d.Students.excluded {
			d.passOver(row, student, noStudent)
		}
	}
	for row, task := range d.number(layout.Task, d.Tasks) {
		if d.cores[row].Task = task; task < d.Tasks.excluded {
			d.passOver(row, task, noTask)
		}
	}
}

// passOver deals with an id that is excluded or empty.
func (d *decoder) passOver(row int, id int32, ifEmpty fate) {
	if id == value.NoID {
		d.befall(row, ifEmpty)
	} else {
		d.befall(row, skipped)
	}
}

func (d *decoder) readTimes() {
	if !d.has(layout.Time) {
		return
	}
	seconds := d.durations()
	for row := range d.cores {
		taken, ok := seconds(row)
		if !ok || !(taken >= 0 && taken <= math.MaxFloat32) {
			continue
		}
		d.cores[row].Time, d.HasTimes = float32(math.Abs(taken)), true // -0 would be written with its sign
		d.countTime(row, taken)
		if taken == 0 && d.roles.SkipsOpened && d.cores[row].Solved == 0 {
			d.befall(row, skipped)
		}
	}
}

func (d *decoder) countTime(row int, seconds float64) {
	const instant, slow, idle = 0.05, 300, 1800
	if seconds == 0 {
		return
	}
	d.Timed.All++
	switch {
	case seconds < instant:
		d.Timed.Instant++
	case seconds <= slow, d.spansAtLeast(row, seconds/2):
	case seconds > idle:
		d.Timed.Idle++
		fallthrough
	default:
		d.Timed.Slow++
	}
}

// spansAtLeast reports whether the row's own start and end bear out a long time.
func (d *decoder) spansAtLeast(row int, seconds float64) bool {
	return d.ends != nil && d.ends[row] != merge.Absent && float64(d.ends[row]-d.cores[row].Start) >= seconds*value.Second
}

func (d *decoder) durations() func(row int) (seconds float64, ok bool) {
	switch column := d.column(layout.Time).(type) {
	case *array.Float64:
		return func(row int) (float64, bool) { return column.Value(row) * d.SecondsInUnit, column.IsValid(row) }
	case *array.Int64:
		return func(row int) (float64, bool) {
			return float64(column.Value(row)) * d.SecondsInUnit, column.IsValid(row)
		}
	}
	text := d.texts(layout.Time)
	d.timesAreText = true
	if whole := d.integers(layout.Time); whole != nil {
		d.numbers.Seen.Whole += len(whole)
		return func(row int) (float64, bool) { return float64(whole[row]) * d.SecondsInUnit, true }
	}
	return func(row int) (float64, bool) { return d.numbers.Seconds(value.Trim(text(row)), d.SecondsInUnit) }
}

// readAttemptIDs is given where the batch begins among the pending rows.
func (d *decoder) readAttemptIDs(from int) {
	_, isText := d.column(layout.ID).(*array.StringView)
	if integers := d.integers(layout.ID); integers != nil && (!isText || !d.roles.IDIsIdentity) {
		for row, id := range integers {
			d.cores[row].ID, d.HasIDs = id, true
		}
		return
	}
	if !d.has(layout.ID) {
		return
	}
	text := d.texts(layout.ID)
	for row := range d.cores {
		cell := text(row)
		if d.roles.IDIsIdentity {
			d.cores[row].ID, d.HasIDs = int64(xxh3.HashString(cell)), true
			continue
		}
		id, isInteger := value.Natural(cell)
		if !isInteger {
			if cell = value.ID(cell); value.IsMissing(cell) {
				continue
			}
			id, isInteger = value.Integer(cell)
		}
		if !isInteger {
			id, d.HasTextIDs = int64(xxh3.HashString(cell)), d.HasTextIDs || d.fates[row] == kept
			d.pending.Labels = merge.Pad(d.pending.Labels, from+row+1, merge.Label{})
			copy(d.pending.Labels[from+row][:], cell)
		}
		d.cores[row].ID, d.HasIDs = id, true
	}
}

// readAttributes is given where the batch begins among the pending rows.
func (d *decoder) readAttributes(from int) {
	for i, attribute := range history.Attributes {
		role := layout.Role(attribute.Role)
		if !d.has(role) {
			continue
		}
		column := d.pending.Attributes[i]
		switch attribute.Kind {
		case history.Count:
			text := d.texts(role)
			for row := range d.cores {
				column = append(column, parseCount(text(row)))
			}
		case history.FreeText:
			column = d.Answers.Number(column, len(d.cores), d.texts(role))
		default:
			column = append(column, d.number(role, d.Dictionaries[attribute.Role])...)
		}
		d.pending.Attributes[i] = column
		d.HasAttribute[i] = d.HasAttribute[i] || slices.Max(column[from:]) != history.None
	}
}

func parseCount(cell string) int32 {
	numbers := value.Numbers{Comma: strings.IndexByte(cell, '.') >= 0} // a count has no decimals: 1.234 and 1,234 are both 1234
	count, ok := numbers.Parse(value.Trim(cell))
	if !ok || count < 0 || count > math.MaxInt32 || count != math.Trunc(count) {
		return history.None
	}
	return int32(count)
}
