package merge

import (
	"context"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pipeline/history"
)

// Source is one file's rows.
type Source struct {
	Blocks []*Block
	// Export is the rank of the file's export, from the oldest.
	Export   int
	HasClock bool
	// TextIDs is whether any attempt of the export has an id that is no integer, and Unordered whether its ids have no order.
	TextIDs, Unordered bool
}

// Options say how to merge, and what to give.
type Options struct {
	// Separate is whether exports never repeat each other.
	Separate bool
	// KeyHasID is whether rows with no time of day are the same attempt only if they share their id.
	KeyHasID bool
	// Students is how many the rows may refer to.
	Students int
	Zone     *time.Location
	// LastDay is the day after which attempts are left out.
	LastDay int32
	// These say which optional columns to make.
	Dates, Ends, Times bool
	Attributes         []int // places in history.Attributes
	// Unite has, by the same places, what joins two values of an attribute that adds up over an attempt's repeated rows.
	Unite map[int]func(a, b int32) int32
	// Workers is how many windows are sorted side by side.
	Workers int
	// Admit, unless nil, hears the least bytes that the history will take, and stops the merge with any error.
	Admit func(bytes int64) error
	// Allocate, unless nil, gives the columns their memory.
	Allocate history.Allocate
}

// rowBytes is the size of an attempt in the history.
func (o Options) rowBytes() int64 {
	size := func(bytes int64, made bool) int64 {
		if made {
			return bytes
		}
		return 0
	}
	return 9 + size(12, o.Dates) + size(8, o.Ends) + size(4, o.Times) + 4*int64(len(o.Attributes))
}

// NoLastDay keeps all attempts.
const NoLastDay = math.MaxInt32

// History is the merged attempts. Tasks and texts keep the rows' numbers.
type History struct {
	history.Values
	// Students gives, in the order of first attempts, the number that the rows had for each student.
	Students []int32
	Tallies  []Tally
}

// Merge orders the rows and drops the superseded. The sources must be in the order of their exports.
func Merge(ctx context.Context, store *Store, sources []Source, options Options) (*History, error) {
	plan := newPlan(sources)
	if options.Admit != nil && options.LastDay == NoLastDay {
		if err := options.Admit(int64(plan.surelyKept) * options.rowBytes()); err != nil {
			return nil, err
		}
	}
	out, err := newOutput(plan, len(sources), options)
	if err != nil {
		return nil, err
	}
	windows := make([]window, max(options.Workers, 1))
	// Workers sort their windows side by side, and take turns to find them their places.
	turns := make([]chan struct{}, len(windows))
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	group, ctx := errgroup.WithContext(ctx)
	for worker := range windows {
		w := &windows[worker]
		w.sources, w.tallies = sources, make([]Tally, len(sources))
		group.Go(func() error {
			for i := worker; i < len(plan.windows); i += len(windows) {
				if err := w.load(store, plan.windows[i]); err != nil {
					return err
				}
				w.sort()
				w.supersede(&options)
				w.settle(plan.windows[i])
				w.keepUntilLastDay(&options)
				select {
				case <-turns[worker]:
				case <-ctx.Done():
					return ctx.Err()
				}
				fill, err := out.reserve(w)
				if err != nil {
					return err
				}
				turns[(worker+1)%len(turns)] <- struct{}{}
				fill()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := range windows {
		for source, tally := range windows[i].tallies {
			out.Tallies[source].add(tally)
		}
	}
	return out.finish(), nil
}
