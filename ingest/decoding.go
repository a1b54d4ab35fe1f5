package ingest

import (
	"context"
	"slices"
	"sync"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/table"
)

// decode reads all files of attempts on a first guess of their conventions.
func (r *reader) decode(ctx context.Context) error {
	inputs := r.having(history.RoleAttempts)
	r.guessConventions(ctx, inputs)
	return r.decodeThese(ctx, inputs)
}

// decodeThese reads the fullest of cumulative exports before the others, which then cost little.
func (r *reader) decodeThese(ctx context.Context, inputs []*input) error {
	meter, larger := newMeter(r.request.Progress, inputs), r.findCumulative(inputs)
	fullest := map[*input]*decode.Fullest{}
	for _, in := range larger {
		fullest[in] = &decode.Fullest{}
	}
	isFullest := func(in *input) bool { return fullest[in] != nil }
	err := r.decodeSideBySide(ctx, table.Filter(inputs, isFullest), meter, func(in *input, file *decode.File) { file.Fill = fullest[in] })
	if err != nil {
		return err
	}
	return r.decodeSideBySide(ctx, slices.DeleteFunc(slices.Clone(inputs), isFullest), meter, func(in *input, file *decode.File) {
		if other := larger[in]; other != nil && other.canStandForOthers() {
			file.Beside, in.repeatedIn = fullest[other], other
		}
	})
}

// decodeSideBySide lets prepare add to how each file is read.
func (r *reader) decodeSideBySide(ctx context.Context, inputs []*input, meter *meter, prepare func(*input, *decode.File)) error {
	var total, largest int64
	for _, in := range inputs {
		total, largest = total+in.Size, max(largest, in.Size)
	}
	// A file gets only the cores that so many of like size leave idle. Handing batches from thread to thread costs more than
	// it gains where the cores are busy anyway.
	cores := max(1, r.workers()/max(1, int(total/max(largest, 1))))
	return r.each(ctx, inputs, func(ctx context.Context, in *input) (err error) {
		progress := meter.follow(in.Size)
		defer progress(1)
		r.dropRows(in)
		file := decode.File{Table: in.table, Roles: in.layout, Rules: in.settings.rules, Assumed: in.assumed, Cores: cores}
		prepare(in, &file)
		in.decoded, err = r.shared.Read(ctx, file, progress)
		if refusal.Is(err) && in.Format == source.Parquet && in.layout.Has(layout.Answer) { // they may be bytes that are no text
			delete(in.layout.Columns, layout.Answer)
			in.decoded, err = r.shared.Read(ctx, file, progress)
		}
		return err
	})
}

// meter adds up the progress of files that are read side by side.
type meter struct {
	mutex       sync.Mutex
	done, total int64
	report      func(done, total int64)
}

func newMeter(report func(done, total int64), inputs []*input) *meter {
	m := &meter{report: report}
	for _, in := range inputs {
		m.total += in.Size
	}
	return m
}

func (m *meter) follow(size int64) func(share float64) {
	counted := int64(0)
	return func(share float64) {
		if m.report == nil {
			return
		}
		m.mutex.Lock()
		defer m.mutex.Unlock()
		now := int64(share * float64(size))
		m.done, counted = m.done+now-counted, now
		m.report(m.done, m.total)
	}
}
