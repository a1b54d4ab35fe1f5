// Package rowset marks rows with a bit each. Outcomes and retries come in no pattern that a processor can learn, so a loop over
// the marked rows is faster than one that asks of each row whether it counts.
package rowset

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// Set is some of the rows from 0 up to a number. Sets that are combined must be of as many rows.
type Set []uint64

// New is an empty set of so many rows.
func New(rows int) Set { return make(Set, (rows+63)/64) }

// Full marks each of so many rows.
func Full(rows int) Set {
	set := New(rows)
	for word := range set {
		set[word] = 1<<min(rows-word*64, 64) - 1
	}
	return set
}

// Flagged marks the rows whose lowest bit is set.
func Flagged(column []uint8) Set {
	// The product lines up the lowest bits of eight bytes in its highest byte.
	const lowestBits, lineUp = 0x0101010101010101, 0x0102040810204080
	set, whole := New(len(column)), len(column)&^7
	for row := 0; row < whole; row += 8 {
		set[row>>6] |= (binary.LittleEndian.Uint64(column[row:]) & lowestBits) * lineUp >> 56 << (row & 63)
	}
	for row := whole; row < len(column); row++ {
		set.AddIf(row, int32(column[row]&1))
	}
	return set
}

// Between marks the rows whose value is over one bound and at most another.
func Between[Value ~int32 | ~float32](column []Value, over, atMost Value) Set {
	set := New(len(column))
	for word := range set {
		var marks uint64
		for bit, value := range column[word*64 : min(word*64+64, len(column))] {
			marks |= uint64(OneIf(value > over)&OneIf(value <= atMost)) << (bit & 63)
		}
		set[word] = marks
	}
	return set
}

// OneIf is 1 or 0. The compiler makes no branch of it.
func OneIf(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// And is the rows in both sets. It is empty if s is.
func (s Set) And(other Set) Set {
	both := make(Set, len(s))
	for word := range both {
		both[word] = s[word] & other[word]
	}
	return both
}

// Add marks a row.
func (s Set) Add(row int) { s[row>>6] |= 1 << (row & 63) }

// Remove unmarks a row.
func (s Set) Remove(row int) { s[row>>6] &^= 1 << (row & 63) }

// AddIf marks a row if one is 1, and not if it is 0.
func (s Set) AddIf(row int, one int32) { s[row>>6] |= uint64(one) << (row & 63) }

// Has reports whether a row is marked. One beyond the set is not.
func (s Set) Has(row int) bool { return row>>6 < len(s) && s[row>>6]>>(row&63)&1 != 0 }

// All goes through the marked rows in order.
func (s Set) All() iter.Seq[int] { return s.Within(0, len(s)*64) }

// Within goes through the marked rows from one up to, but without, another.
func (s Set) Within(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for first := from; first < to && first>>6 < len(s); first = (first | 63) + 1 {
			for marks := s[first>>6] >> (first & 63); marks != 0; marks &= marks - 1 {
				if row := first + bits.TrailingZeros64(marks); row >= to || !yield(row) {
					return
				}
			}
		}
	}
}
