// Package grouping gathers the attempts by a dense index, and takes medians, both in linear time.
package grouping

// Groups holds one 32-bit value an entry, group after group. Within a group the entries keep their order.
type Groups struct {
	values []uint32
	bounds []uint32
}

// Skip is the group of an entry that is to be left out.
const Skip = -1

// New sorts entries 0 to n-1 into groups by counting. It calls entry twice for each.
func New(groups, n int, entry func(i int) (group int, value uint32)) Groups {
	// Sizes are counted two places on, so that after the filling bounds[g] is where group g begins.
	bounds := make([]uint32, groups+2)
	for i := range n {
		if group, _ := entry(i); group != Skip {
			bounds[group+2]++
		}
	}
	for g := 1; g < len(bounds); g++ {
		bounds[g] += bounds[g-1]
	}
	values := make([]uint32, bounds[groups+1])
	for i := range n {
		if group, value := entry(i); group != Skip {
			values[bounds[group+1]] = value
			bounds[group+1]++
		}
	}
	return Groups{values: values, bounds: bounds[:groups+1]}
}

// Rows groups the row numbers of a column of indexes, such as each attempt's student.
func Rows(groups int, index []int32) Groups {
	return New(groups, len(index), func(i int) (int, uint32) { return int(index[i]), uint32(i) })
}

// Len is the number of groups.
func (g Groups) Len() int { return len(g.bounds) - 1 }

// Of returns a group's values.
func (g Groups) Of(group int) []uint32 { return g.Span(group, group+1) }

// Span returns the values of the groups from one up to, but without, another.
func (g Groups) Span(from, to int) []uint32 { return g.values[g.bounds[from]:g.bounds[to]] }
