package duck

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// partSize is more than may wait for the reader, so that later parts are held up.
const partSize = 2048*mostAhead + 5000

// counting gives parts that count up from 0, and tells how many of them are under way.
func counting(count int, underWay *atomic.Int32) (parts []Part) {
	for i := range count {
		parts = append(parts, func(run func(string) error) error {
			underWay.Add(1)
			defer underWay.Add(-1)
			return run(fmt.Sprintf("FROM range(%d, %d)", i*partSize, (i+1)*partSize))
		})
	}
	return parts
}

func TestPartsComeInOrderUntilOneFails(t *testing.T) {
	for _, cores := range []int{1, 3} {
		var underWay atomic.Int32
		parts, failure, next := counting(6, &underWay), errors.New("no room"), int64(0)
		parts[4] = func(func(string) error) error { return failure }
		err := open(t).StreamParts(t.Context(), parts, cores, func(rows arrow.RecordBatch) error {
			for _, number := range rows.Column(0).(*array.Int64).Int64Values() {
				if number != next {
					return fmt.Errorf("%d came in the place of %d", number, next)
				}
				next++
			}
			return nil
		})
		if !errors.Is(err, failure) || next != 4*partSize || underWay.Load() != 0 {
			t.Errorf("on %d cores: %v after %d rows, with %d parts under way", cores, err, next, underWay.Load())
		}
	}
}

func TestAReaderWhoStopsEndsAllParts(t *testing.T) {
	var underWay atomic.Int32
	enough := errors.New("enough")
	err := open(t).StreamParts(t.Context(), counting(6, &underWay), 3, func(arrow.RecordBatch) error { return enough })
	if !errors.Is(err, enough) || underWay.Load() != 0 {
		t.Errorf("got %v, with %d parts under way", err, underWay.Load())
	}
}
