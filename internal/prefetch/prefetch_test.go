package prefetch

import (
	"math"
	"os"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/pipeline/history"
)

// beforeGuard returns a column that ends where reading on would crash, as a spilled one may.
func beforeGuard[Key ~int32 | ~uint32](t *testing.T, keys []Key) []Key {
	t.Helper()
	page := os.Getpagesize()
	memory, err := unix.Mmap(-1, 0, 2*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[page:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	column := unsafe.Slice((*Key)(unsafe.Pointer(&memory[page-4*len(keys)])), len(keys))
	copy(column, keys)
	return column
}

func TestAheadStaysAheadAndWithinItsColumnWhateverTheKeys(t *testing.T) {
	items := make([]float64, cacheBytes)
	for length := 1; length < 100; length++ {
		keys := beforeGuard(t, slices.Repeat([]int32{0, history.None, math.MaxInt32, math.MinInt32}, length)[:length])
		for _, stride := range []int{1, 7, 40} {
			ahead := New(By(items, keys), By(items, keys[length:]))
			for row := 0; row < length; row += stride {
				if ahead.At(row); ahead.fetched <= row+1 {
					t.Fatalf("at row %d of %d, only %d are fetched", row, length, ahead.fetched)
				}
			}
		}
	}
}

func TestItemsThatFitTheCacheAreNeverFetched(t *testing.T) {
	ahead := New(By(make([]float64, 2000), []int32{1, 2}), By([]float64(nil), []int32{1, 2}))
	if ahead.At(0); ahead.fetched != 0 {
		t.Errorf("%d rows are fetched", ahead.fetched)
	}
}

func TestAWalkFindsTheTaskInAResponseAndStopsAtTheLastRecord(t *testing.T) {
	const task = history.MaxTasks - 3
	records := history.NewRecords(history.Values{
		Student: []int32{0, 2, 2}, Task: []int32{task, 1, 2}, Solved: []uint8{1, 0, 1}, Tries: []uint8{history.FirstTry, 0, 0},
	})
	records.Responses = beforeGuard(t, records.Responses)
	walk := NewWalk(records).ByTask(make([]float64, cacheBytes))
	for student := range 5 {
		walk.At(student)
	}
	if lookup := walk.lookups[0]; lookup.keys[0]>>lookup.shift != task {
		t.Errorf("it fetches for task %d, want %d", lookup.keys[0]>>lookup.shift, task)
	}
}
