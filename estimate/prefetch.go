package estimate

import (
	"runtime"
	"unsafe"
)

// prefetch draws the items at some indexes into the processor's cache, if all of them would not fit it. A loop this short waits
// for many at once, where an update is so long that it would wait for each in turn.
func prefetch[Item any](items []Item, indexes []int32) {
	const cacheBytes = 1 << 20
	var item Item
	if len(items)*int(unsafe.Sizeof(item)) <= cacheBytes {
		return
	}
	var read byte
	for _, index := range indexes {
		first := unsafe.Pointer(&items[index])
		read += *(*byte)(first) + *(*byte)(unsafe.Add(first, unsafe.Sizeof(item)-1))
	}
	runtime.KeepAlive(read)
}
