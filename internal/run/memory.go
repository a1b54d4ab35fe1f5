package run

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/dustin/go-humanize"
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

// duckShare is what DuckDB may hold before it spills; it needs that much only for users' SQL.
func duckShare(bound int64) int64 { return bound / 4 }

// withinMemory runs work under a bound in bytes, or 0 for none. The collector works harder as the bound nears, and work
// is stopped if what it must keep is more than the bound.
func withinMemory(ctx context.Context, bound int64, work func(context.Context) error) error {
	heapBound := int64(math.MaxInt64)
	if bound > 0 {
		heapBound = bound - duckShare(bound) - outsideHeap
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go watchHeap(ctx, func(live int64) {
		debug.SetGCPercent(int(min(max(100*garbage/max(live, 1), 2), 1000)))
		// The limit makes Go give free pages back before it takes new ones for a large array.
		debug.SetMemoryLimit(min(heapBound, live+live/32+2*garbage))
		if needed := live + outsideHeap; bound > 0 && needed > bound {
			cancel(&Failure{Code: Failed, Message: fmt.Sprintf(
				"these exports need over %s of memory, but --memory is %s.\nRaise it, or leave out older exports.",
				humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(bound)))})
		}
	})
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// watchHeap tells of the bytes that are live, at the start and whenever a collection has changed them.
func watchHeap(ctx context.Context, changed func(live int64)) {
	sample, known := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, int64(-1)
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		metrics.Read(sample)
		if live := int64(sample[0].Value.Uint64()); live != known {
			known = live
			changed(live)
		}
	}
}
