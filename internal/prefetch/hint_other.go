//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func hint(unsafe.Pointer, uintptr, *uint32, int, uintptr) {}
