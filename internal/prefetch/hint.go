//go:build amd64 || arm64

package prefetch

import "unsafe"

// hint prefetches the first and the last byte of items[key>>shift] for each of count keys, which must be at least one. Go has no
// way to that instruction but assembly. Reading the bytes instead would wait for them, and gains half as much.
//
//go:noescape
func hint(items unsafe.Pointer, size uintptr, keys *uint32, count int, shift uintptr)
