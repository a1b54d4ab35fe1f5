// Package merge puts the rows of all exports in order, and keeps each attempt once.
//
// Rows wait in a Store, in blocks that are grouped by day. The history is then built a few days at a time, so no more than
// those days' rows are ever sorted or compared, however many cumulative exports repeat them.
package merge

import (
	"math"
	"slices"

	"example.com/pipeline/history"
)

// Absent marks a missing id or end.
const Absent = math.MinInt64

// Core is what every row has.
type Core struct {
	Start int64 // microseconds since 1970
	// ID is the attempt's id if that is an integer, and otherwise its hash.
	ID            int64
	Student, Task int32
	Time          float32
	Solved        uint8
	// Partial is whether an unsolved attempt had some credit.
	Partial, LostEnd bool
}

// Label is the beginning of an attempt's id that is no integer, to order by. It is long enough for a UUID.
type Label [40]byte

// Rows holds attempts. Each column but Cores is empty, where no row has such a value, or as long as Cores.
type Rows struct {
	Cores  []Core
	Ends   []int64
	Labels []Label
	// Attributes has a column for each of history.Attributes.
	Attributes [][]int32
}

// Reset empties the rows and keeps their memory.
func (r *Rows) Reset() {
	r.Cores, r.Ends, r.Labels = r.Cores[:0], r.Ends[:0], r.Labels[:0]
	r.Attributes = Pad(r.Attributes, len(history.Attributes), nil)
	for i, column := range r.Attributes {
		r.Attributes[i] = column[:0]
	}
}

// Pad makes rows as long as length, with filler.
func Pad[Row any](rows []Row, length int, filler Row) []Row {
	from := len(rows)
	if length <= from {
		return rows
	}
	rows = slices.Grow(rows, length-from)[:length]
	added := rows[from:]
	added[0] = filler
	for done := 1; done < len(added); done *= 2 {
		copy(added[done:], added[:done])
	}
	return rows
}
