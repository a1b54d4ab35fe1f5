// Package run wires the stages together for the commands that read exports.
package run

import (
	"context"
	"errors"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/config"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
)

// Job says what to read, and how.
type Job struct {
	Paths    []string
	Settings config.Settings
	AsOf     time.Time // zero keeps every day
	// Scope selects a term or groups from the attempts up to AsOf.
	Scope  history.Scope
	Memory int64 // in bytes; 0 sets no bound
	// Exclude lists folders that are never input.
	Exclude []string
	Scratch string
}

// Observer hears how a job goes, from any goroutine.
type Observer interface {
	// Progress tells what is under way; total is 0 where the end is not known.
	Progress(doing string, done, total int64)
	Stage(name string, took time.Duration)
	Warn(message string)
}

func timed(observer Observer, stage string, work func() error) error {
	start := time.Now()
	err := work()
	if err == nil {
		observer.Stage(stage, time.Since(start))
	}
	return err
}

func (j Job) database() duck.Options {
	return duck.Options{Scratch: j.Scratch, Memory: duck.Share(j.Memory)}
}

// request keeps the ends only for SQL, since no figure needs them.
func (j Job) request(ctx context.Context, forSQL bool, observer Observer) ingest.Request {
	return ingest.Request{
		Paths: j.Paths, Settings: j.Settings.Reading, Scratch: j.Scratch, Memory: j.Memory, AsOf: j.AsOf, WithoutEnds: !forSQL, Cores: cores,
		Exclude:   append([]string{j.Settings.NotesWorkbook}, j.Exclude...), // it may lie among the exports
		Admit:     j.admit,
		Allocator: newSpill(ctx, j.Scratch, largestHeld),
		Progress:  func(done, total int64) { observer.Progress("Reading the exports", done, total) },
	}
}

func (j Job) read(ctx context.Context, forSQL bool, observer Observer) (exports *ingest.Exports, err error) {
	defer spareProcessors()()
	err = timed(observer, "ingest", func() error {
		if exports, err = ingest.Read(ctx, j.request(ctx, forSQL, observer)); err != nil {
			return err
		}
		if exports.Log, err = j.narrow(exports.Log); err != nil {
			return errors.Join(err, exports.Close())
		}
		return nil
	})
	return exports, err
}

func (j Job) analyse(ctx context.Context, exports *ingest.Exports, observer Observer) (tables table.Set, err error) {
	observer.Progress("Estimating and measuring", 0, 0)
	err = timed(observer, "analysis", func() error {
		steps := func(name string, took time.Duration) { observer.Stage("analysis/"+name, took) }
		tables, err = metrics.Tables(ctx, exports.Log, j.Settings.Analysis, steps)
		return err
	})
	return append(tables, j.Settings.Table()), err
}
