// Package prefetch has the processor fetch items into its cache a little ahead of the loop that needs them. Once the sums of all
// tasks or students outgrow the cache, a loop would otherwise spend most of its time waiting for one after another.
//
// It only gives hints, so it changes no result.
package prefetch

import (
	"math"
	"slices"
	"unsafe"
)

// cacheBytes is the size up to which items stay so near that asking for them costs more than it gains.
const cacheBytes = 1 << 20

// Lookup is some items, with the column of keys by which a loop finds them.
type Lookup struct {
	items unsafe.Pointer // nil if all would fit the cache anyway
	size  uintptr
	keys  []uint32
	shift uintptr
}

// By is for a loop that goes to items[keys[row]]. A key that is no index does no harm.
func By[Item any, Key ~int32 | ~uint32](items []Item, keys []Key) Lookup {
	return Shifted(items, keys, 0)
}

// Shifted is By for keys whose lowest bits are no part of the index.
func Shifted[Item any, Key ~int32 | ~uint32](items []Item, keys []Key, bits uintptr) Lookup {
	var item Item
	if uintptr(len(items))*unsafe.Sizeof(item) <= cacheBytes {
		return Lookup{}
	}
	return Lookup{unsafe.Pointer(&items[0]), unsafe.Sizeof(item), unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(keys))), len(keys)), bits}
}

func (l Lookup) isNeeded() bool { return l.items != nil }

// fetch asks for the items of the rows from one up to, but without, another, as far as the columns have those.
func fetch(lookups []Lookup, from, to int) {
	for i := range lookups {
		l := &lookups[i]
		if count := min(to, len(l.keys)) - from; count > 0 {
			hint(l.items, l.size, &l.keys[from], count, l.shift)
		}
	}
}

// Ahead keeps ahead of a loop whose rows ascend.
type Ahead struct {
	lookups []Lookup
	// fetched is the first row not yet asked for, and due the row at which to ask for more.
	fetched, due int
}

// New is for a loop that looks up items in several ways.
func New(lookups ...Lookup) Ahead {
	if lookups = slices.DeleteFunc(lookups, func(l Lookup) bool { return !l.isNeeded() }); len(lookups) == 0 {
		return Ahead{due: math.MaxInt}
	}
	return Ahead{lookups: lookups}
}

// At is told each row that the loop comes to.
func (a *Ahead) At(row int) {
	if row >= a.due {
		a.advance(row)
	}
}

// advance stays a call, so that At is small enough to need none.
//
//go:noinline
func (a *Ahead) advance(row int) {
	// The processor waits for about so many at once. Asking for more would stall it, and for fewer would take more calls.
	const step = 16
	fetch(a.lookups, max(a.fetched, row), row+2*step)
	a.fetched, a.due = row+2*step, row+step
}
