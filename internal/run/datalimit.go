package run

import (
	"math"
	"runtime"
	"syscall"
)

// `ulimit -d` counts what is mapped, used or not: the program's tables, Go's index of its heap, DuckDB's arenas and the whole
// stack of every thread.
const (
	mappedOutsideHeap = 115_000_000
	leastHeap         = 32 << 20
	// cappedStack is four times what macOS gives DuckDB's threads.
	cappedStack = 2 << 20
)

// softLimit is math.MaxInt64 where there is none.
func softLimit(resource int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return math.MaxInt64
	}
	return int64(min(limit.Cur, math.MaxInt64))
}

// heapUnderDataLimit is the most heap that `ulimit -d` leaves room for, less a quarter for its gaps, which stay mapped.
func heapUnderDataLimit() int64 {
	threads := int64(2*runtime.GOMAXPROCS(0) + 8)
	room := softLimit(syscall.RLIMIT_DATA) - mappedOutsideHeap - threads*min(softLimit(syscall.RLIMIT_STACK), 64<<20)
	return max(room-room/4, leastHeap)
}

// shrinkStacksUnderDataLimit gives the threads of a worker that is yet to start smaller stacks than the usual 8 MB.
func shrinkStacksUnderDataLimit() error {
	var limit syscall.Rlimit
	if softLimit(syscall.RLIMIT_DATA) == math.MaxInt64 || syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) != nil {
		return nil
	}
	limit.Cur = min(limit.Cur, cappedStack)
	return syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
}
