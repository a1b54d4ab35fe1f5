package duck

import (
	"context"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
)

// Part is one of several queries with the same columns. It makes ready what its query reads, and hands the query to run.
type Part func(run func(query string) error) error

// mostAhead is how many batches of a part may wait for their reader.
const mostAhead = 48

// StreamParts is StreamViews over the parts in their order. With several cores, it fetches a part on each while the reader
// works. DuckDB's own threads are no help there, since they rest until the reader has taken all that they made.
func (db *DB) StreamParts(ctx context.Context, parts []Part, cores int, each func(arrow.RecordBatch) error) error {
	if cores > 1 {
		return db.streamAhead(ctx, parts, cores, each)
	}
	for _, part := range parts {
		if err := part(func(query string) error { return db.StreamViews(ctx, query, each) }); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) streamAhead(ctx context.Context, parts []Part, atOnce int, each func(arrow.RecordBatch) error) error {
	f := &fetcher{db: db}
	defer f.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var started []*fetching
	for i := range parts {
		for len(started) < min(i+atOnce, len(parts)) {
			started = append(started, f.start(ctx, parts[len(started)]))
		}
		for rows := range started[i].batches {
			if err := each(rows.record()); err != nil {
				return err
			}
			rows.reset()
			f.spare.Put(rows)
		}
		if err := started[i].err; err != nil {
			return err
		}
	}
	return nil
}

// fetcher runs parts in the background.
type fetcher struct {
	db      *DB
	running sync.WaitGroup
	spare   sync.Pool // of batches that have been read
}

// fetching is a part under way. It has its err once batches is closed.
type fetching struct {
	batches chan *batch
	err     error
}

func (f *fetcher) start(ctx context.Context, part Part) *fetching {
	result := &fetching{batches: make(chan *batch, mostAhead)}
	handOver := func(rows *batch) (*batch, error) {
		next, isSpare := f.spare.Get().(*batch)
		if !isSpare {
			next = rows.blank()
		}
		select {
		case result.batches <- rows:
			return next, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	f.running.Go(func() {
		defer close(result.batches)
		result.err = part(func(query string) error {
			_, err := f.db.fetch(ctx, query, asViews, handOver)
			return err
		})
	})
	return result
}
