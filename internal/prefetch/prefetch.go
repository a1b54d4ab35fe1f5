// Package prefetch draws items into the processor's cache ahead of a loop that needs them. A loop that only reads waits for many
// at once, where one with a long body would wait for each in turn.
package prefetch

import (
	"runtime"
	"unsafe"
)

// Block is how many items to draw in at a time.
const Block = 2048

// Items draws in those at some indexes, unless all would fit the cache anyway.
func Items[Item any](items []Item, indexes []int32) { Shifted(items, indexes, 0) }

// Shifted is Items for keys whose lowest bits are no part of the index.
func Shifted[Item any, Key ~int32 | ~uint32](items []Item, keys []Key, bits uint) {
	const cacheBytes = 1 << 20
	var item Item
	if len(items)*int(unsafe.Sizeof(item)) <= cacheBytes {
		return
	}
	var read byte
	for _, key := range keys {
		first := unsafe.Pointer(&items[key>>bits])
		read += *(*byte)(first) + *(*byte)(unsafe.Add(first, unsafe.Sizeof(item)-1))
	}
	runtime.KeepAlive(read)
}
