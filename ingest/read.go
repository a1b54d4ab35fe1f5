// Package ingest turns a folder of exports into one history: the attempts in order, the catalogue, and the account of
// every row.
//
// Its subpackages find the files (source), read them as tables (tabular), name their columns (layout), type their cells
// (value, decode), and join them (merge, catalogue). This package makes the decisions that need all files in view.
package ingest

import (
	"context"
	"runtime"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/refusal"
)

// Request says what to read.
type Request struct {
	Paths    []string
	Settings Settings
	// Exclude lists folders that are never read, such as the output.
	Exclude []string
	// Scratch is an existing folder for temporary files; "" is the system's.
	Scratch string
	// Memory is the bytes that the whole run may use; 0 sets no bound.
	Memory int64
	// Cores is how many to keep busy; 0 is GOMAXPROCS.
	Cores int
	// Admit, unless nil, may refuse a history of so many bytes before it is made.
	Admit func(bytes int64) error
	// Allocator, unless nil, holds the history's columns, and any copy of its earlier week.
	Allocator Allocator
	// AsOf is the last day to keep; zero keeps all.
	AsOf time.Time
	// WithoutEnds leaves the column End out of the history, which saves its memory. The ends still decide days and times.
	WithoutEnds bool
	// Progress, unless nil, hears how many bytes have been read, from one goroutine at a time.
	Progress func(done, total int64)
}

// Allocator gives columns their memory.
type Allocator interface {
	// Allocate returns so many zero bytes.
	Allocate(size int) ([]byte, error)
	// Free takes back all that was given, when the exports are to be merged again.
	Free() error
}

// Refusal is the error for input that cannot be read right.
type Refusal = refusal.Refusal

// Exports is the history, and the bundles' other files.
type Exports struct {
	Log *history.Log

	others map[string]*input
	close  func() error
}

// Read reads all exports, or returns the Refusal of the first file that it cannot.
func Read(ctx context.Context, request Request) (*Exports, error) {
	r, err := newReader(request)
	if err != nil {
		return nil, err
	}
	log, err := r.read(ctx)
	if err != nil {
		_ = r.close() // the first error matters more
		return nil, err
	}
	exports := &Exports{Log: log, others: r.others(), close: r.close}
	if log.Attempts.Len() > 1<<20 {
		runtime.GC() // or the later stages would take new memory while the rows' lies unused
	}
	return exports, nil
}

// Close frees the database and the temporary files that ToParquet needs. The Log stays good.
func (e *Exports) Close() error { return e.close() }
