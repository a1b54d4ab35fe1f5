// Package grouping gathers the attempts by a dense index, and takes medians, both in linear time.
package grouping

import "example.com/pipeline/internal/rowset"

// Groups holds one 32-bit value an entry, group after group. Within a group the entries keep their order.
type Groups struct {
	values []uint32
	bounds []uint32
}

// Skip is the group of an entry that is to be left out.
const Skip = -1

// New sorts entries 0 to n-1 into groups by counting. It calls entry twice for each.
func New(groups, n int, entry func(i int) (group int, value uint32)) Groups {
	return Marked(groups, rowset.Full(n), entry)
}

// Marked is New for some of the entries.
func Marked(groups int, entries rowset.Set, entry func(i int) (group int, value uint32)) Groups {
	sizes := newSizes(groups)
	for i := range entries.All() {
		if group, _ := entry(i); group != Skip {
			sizes.count(group)
		}
	}
	g := sizes.layOut()
	for i := range entries.All() {
		if group, value := entry(i); group != Skip {
			g.put(group, value)
		}
	}
	return g
}

// Rows groups the row numbers of a column of indexes, such as each attempt's student.
// Rows that hold Skip land before the first group, in none.
func Rows(groups int, index []int32) Groups {
	sizes := newSizes(groups)
	for _, group := range index {
		sizes.count(int(group))
	}
	g := sizes.layOut()
	for row, group := range index {
		g.put(int(group), uint32(row))
	}
	return g
}

// sizes are counted two places on, so that once all values are put, bounds[g] is where group g begins.
type sizes []uint32

func newSizes(groups int) sizes { return make(sizes, groups+2) }

func (s sizes) count(group int) { s[group+2]++ }

func (s sizes) layOut() Groups {
	for g := 1; g < len(s); g++ {
		s[g] += s[g-1]
	}
	return Groups{values: make([]uint32, s[len(s)-1]), bounds: s[:len(s)-1]}
}

func (g *Groups) put(group int, value uint32) {
	g.values[g.bounds[group+1]] = value
	g.bounds[group+1]++
}

// Len is the number of groups.
func (g Groups) Len() int { return len(g.bounds) - 1 }

// Of returns a group's values.
func (g Groups) Of(group int) []uint32 { return g.Span(group, group+1) }

// Span returns the values of the groups from one up to, but without, another.
func (g Groups) Span(from, to int) []uint32 { return g.values[g.bounds[from]:g.bounds[to]] }
