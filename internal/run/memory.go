package run

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/pipeline/internal/duck"
)

const (
	// LeastMemory is the smallest bound that leaves room for the program itself.
	LeastMemory = 250_000_000
	// outsideHeap is the program's code, and DuckDB's buffers while it parses.
	outsideHeap = 90_000_000
	// garbage is how much may gather between collections. Go would allow as much as is live, which is mostly the history;
	// that holds no pointers, so collecting it often is cheap.
	garbage = 96_000_000
)

// withinMemory runs work under a bound in bytes, or 0 for none. The collector works harder as the bound nears, and work
// is stopped if what it must keep is more than the bound.
func withinMemory(ctx context.Context, bound int64, runsSQL bool, work func(context.Context) error) error {
	heapBound := heapUnderDataLimit()
	if runsSQL {
		heapBound = max(heapBound-duck.Share(bound), leastHeap)
	}
	if bound > 0 {
		heapBound = min(heapBound, bound-duck.Share(bound)-outsideHeap)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		sample, paced := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, int64(-1)
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			metrics.Read(sample)
			live := int64(sample[0].Value.Uint64())
			if live != paced {
				paced = live
				pace(live, heapBound)
			}
			// Either figure alone can overstate: the heap's counts pages never touched, and the peak may be inherited.
			if bound > 0 && live+outsideHeap > bound && peakResident() > bound {
				cancel(beyond(bound))
			}
		}
	}()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// admit refuses at once a history that cannot fit, with the third more that analysing it takes.
func (j Job) admit(history int64) error {
	// Once its columns spill, a history and its analysis still take almost half of its size.
	history = min(history, max(history/3, 4*largestHeld))
	if j.Memory > 0 && history+history/3+outsideHeap > j.Memory {
		return beyond(j.Memory)
	}
	return nil
}

func beyond(bound int64) error {
	return &Failure{Code: Failed, OutOfMemory: true, Message: fmt.Sprintf(
		"these exports need more memory than --memory %s allows.\nRaise it, or leave out older exports.", humanize.Bytes(uint64(bound)))}
}

// pace sets the collector for so many live bytes.
func pace(live, heapBound int64) {
	debug.SetGCPercent(int(min(max(100*garbage/max(live, 1), 2), 1000)))
	// The limit makes Go give free pages back before it takes new ones for a large array.
	debug.SetMemoryLimit(min(heapBound, live+live/32+2*garbage))
}

// peakResident is the most bytes that the process has had in memory.
func peakResident() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for wrong arguments
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss * 1024
}
