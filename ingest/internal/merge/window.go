package merge

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
)

// window holds the rows of a few days. They are loaded by source, so of two rows the one with the greater index is from
// the newer export, or later in the same one.
type window struct {
	Rows
	sources  []Source
	sourceOf []int32
	// order lists rows: all of them once sorted, and then those that stand.
	order   []int32
	buckets []int32
	table   keyTable
	dropped []bool
	fates   []Fate
	tallies []Tally
	// days has the local date of each row in order, once they stand.
	days []arrow.Date32
}

func (w *window) load(store *Store, pieces []piece) error {
	w.Reset()
	total := 0
	for _, p := range pieces {
		total += p.count
	}
	w.Cores, w.sourceOf = slices.Grow(w.Cores, total), slices.Grow(w.sourceOf[:0], total)
	for _, p := range pieces {
		at := len(w.Cores)
		err := cmp.Or(
			p.block.cores.appendTo(store, &w.Cores, at, Core{}, p.from, p.count),
			p.block.ends.appendTo(store, &w.Ends, at, Absent, p.from, p.count),
			p.block.labels.appendTo(store, &w.Labels, at, Label{}, p.from, p.count))
		for i := range p.block.attributes {
			err = cmp.Or(err, p.block.attributes[i].appendTo(store, &w.Attributes[i], at, history.None, p.from, p.count))
		}
		if err != nil {
			return err
		}
		w.sourceOf = Pad(w.sourceOf, len(w.Cores), p.source)
	}
	return nil
}

// valueAt reads an optional column of a window, which ends with the last source that has it.
func valueAt[Value plain](column []Value, row int32, absent Value) Value {
	if int(row) < len(column) {
		return column[row]
	}
	return absent
}

func (w *window) source(row int32) *Source { return &w.sources[w.sourceOf[row]] }

// compare orders by start, then export, then id, then row.
func (w *window) compare(a, b int32) int {
	x, y := &w.Cores[a], &w.Cores[b]
	if x.Start != y.Start {
		return cmp.Compare(x.Start, y.Start)
	}
	source := w.source(a)
	switch {
	case source.Export != w.source(b).Export || x.ID == y.ID || source.Unordered:
		return int(a - b)
	case source.TextIDs:
		first, second := w.label(a), w.label(b)
		return cmp.Or(bytes.Compare(first[:], second[:]), int(a-b))
	}
	return cmp.Compare(x.ID, y.ID)
}

func (w *window) label(row int32) Label {
	label := valueAt(w.Labels, row, Label{})
	if id := w.Cores[row].ID; label[0] == 0 && id != Absent {
		strconv.AppendInt(label[:0], id, 10)
	}
	return label
}

// sort deals the rows into about as many buckets by their start, which leaves little to compare.
func (w *window) sort() {
	count := len(w.Cores)
	w.order = resized(w.order, count)
	first, last, ascending := w.Cores[0].Start, w.Cores[0].Start, true
	for i := 1; i < count; i++ {
		start := w.Cores[i].Start
		ascending = ascending && (start > last || w.compare(int32(i-1), int32(i)) < 0)
		first, last = min(first, start), max(last, start)
		w.order[i] = int32(i)
	}
	if ascending {
		return
	}
	shift := max(0, bits.Len64(uint64(last-first))-bits.Len(uint(count)))
	w.buckets = resized(w.buckets, int((last-first)>>shift)+2)
	ends := w.buckets
	for i := range w.Cores {
		ends[(w.Cores[i].Start-first)>>shift+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	for i := range w.Cores {
		bucket := (w.Cores[i].Start - first) >> shift
		w.order[ends[bucket]] = int32(i)
		ends[bucket]++
	}
	from := int32(0)
	for _, end := range ends {
		if end-from > 1 {
			slices.SortFunc(w.order[from:end], w.compare)
		}
		from = end
	}
}

// keepUntilLastDay finds the day of each standing row, and leaves out those after the last.
func (w *window) keepUntilLastDay(options *Options) {
	if !options.Dates {
		return
	}
	zone, kept := value.NewZone(options.Zone), 0
	w.days = resized(w.days, len(w.order))
	for _, row := range w.order {
		day := zone.Day(max(w.Cores[row].Start, valueAt(w.Ends, row, Absent)))
		if day > options.LastDay {
			w.tallies[w.sourceOf[row]].Later++
			continue
		}
		w.order[kept], w.days[kept] = row, arrow.Date32(day)
		kept++
	}
	w.order, w.days = w.order[:kept], w.days[:kept]
}

// resized returns so many zeros, in the slice's memory where they fit.
func resized[Element any](slice []Element, length int) []Element {
	return append(slice[:0], make([]Element, length)...)
}
