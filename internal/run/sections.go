package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/query"
	"example.com/pipeline/table"
)

func (b build) runSections(
	ctx context.Context, exports *ingest.Exports, tables table.Set, observer buildObserver,
) (whole, forPage []table.Section, err error) {
	if b.Sections == "" {
		return nil, nil, nil
	}
	observer.Progress("Running the sections", 0, 0)
	database, err := query.Open(ctx, b.database(), exports, b.Settings.Models, func() (table.Set, error) { return tables, nil })
	if err != nil {
		return nil, nil, err
	}
	defer database.Close()
	if b.Memory > 0 {
		debug.FreeOSMemory() // the analysis's garbage would count against the sections
		defer exitBeyond(b.Memory)()
	}
	appetites := appetites{outgrown: b.Outgrown}
	starting := func(section string) {
		appetites.next(section, peakResident())
		observer.Suspect(section)
	}
	err = timed(observer, "sections", func() error {
		whole, forPage, err = database.Sections(ctx, query.SectionOptions{
			Dir: b.Sections, Timeout: seconds(b.Settings.SectionTimeoutSeconds), Outgrown: b.Outgrown, Starting: starting,
			NoIDs: !b.Settings.StudentIDs,
		})
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	largest, most := "", uint64(1<<20) // writing a smaller result takes no memory to speak of
	for _, section := range whole {
		if section.Error != "" {
			observer.Warn(fmt.Sprintf("the section %s.sql failed: %s", section.Name, section.Error))
		} else if size := bytesOf(section.Table); size > most {
			largest, most = section.Name, size
		}
	}
	appetites.next("", peakResident())
	observer.Suspect(cmp.Or(largest, appetites.hungriest))
	return whole, forPage, nil
}

// appetites finds the section that added most to the peak of memory. What DuckDB took for it may stay mapped, and be missed
// when the report is written.
type appetites struct {
	outgrown           []string
	running, hungriest string
	peak, most         int64
}

// next ends the running section at a peak, and starts another.
func (a *appetites) next(section string, peak int64) {
	if added := peak - a.peak; a.running != "" && added >= a.most && !slices.Contains(a.outgrown, a.running) {
		a.hungriest, a.most = a.running, added
	}
	a.running, a.peak = section, peak
}

func bytesOf(t *table.Table) (size uint64) {
	for _, column := range t.Columns {
		size += column.Values.Data().SizeInBytes()
	}
	return size
}

// exitBeyond ends the worker if it grows a third past the bound before stop is called. DuckDB does not count all that it
// holds, so even SQL that spills needs that slack, and it cannot be interrupted while it fills one large value.
func exitBeyond(bound int64) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	limit := max(bound+bound/3, peakResident())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if peakResident() > limit {
				os.Exit(int(Failed))
			}
		}
	}()
	return stop
}

// inWorkers builds the report, and under --memory starts again without any section that a worker ran out of memory for.
func (b build) inWorkers(ctx context.Context, observer Observer, exiting *sync.WaitGroup) error {
	for {
		suspect, err := b.inWorker(ctx, observer, exiting)
		failure, _ := errors.AsType[*Failure](err)
		if failure == nil || !failure.OutOfMemory || b.Memory == 0 || suspect == "" || slices.Contains(b.Outgrown, suspect) {
			return err
		}
		b.Outgrown = append(b.Outgrown, suspect)
		if err := errors.Join(os.RemoveAll(b.Stage), os.Mkdir(b.Stage, 0o777)); err != nil {
			return err
		}
	}
}
