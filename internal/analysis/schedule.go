package analysis

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// stage is a piece of work that may begin once the stages that it comes after have ended.
type stage struct {
	name  string
	run   func(context.Context) error
	after []string
}

// schedule runs the stages on so many workers. A free worker takes the first stage that is ready, so the order of the
// list is their priority.
func schedule(ctx context.Context, stages []stage, workers int, ended func(name string, took time.Duration)) error {
	group, ctx := errgroup.WithContext(ctx)
	waiting, done, running := slices.Clone(stages), map[string]bool{}, 0
	finished := make(chan string, len(stages))
	ready := func(s stage) bool {
		return !slices.ContainsFunc(s.after, func(name string) bool { return !done[name] })
	}
	for len(waiting) > 0 && ctx.Err() == nil {
		if next := slices.IndexFunc(waiting, ready); next >= 0 && running < workers {
			s := waiting[next]
			waiting, running = slices.Delete(waiting, next, next+1), running+1
			group.Go(func() error {
				began := time.Now()
				if err := s.runGuarded(ctx); err != nil {
					return err
				}
				ended(s.name, time.Since(began))
				finished <- s.name
				return nil
			})
			continue
		}
		if running == 0 {
			return fmt.Errorf("analysis: the stage %s waits for one that never runs", waiting[0].name)
		}
		select {
		case name := <-finished:
			done[name], running = true, running-1
		case <-ctx.Done():
		}
	}
	stopped := ctx.Err()
	if err := group.Wait(); err != nil {
		return err
	}
	return stopped
}

// runGuarded turns a bug into an error, which the caller could not recover from another goroutine.
func (s stage) runGuarded(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in the stage %s: %v\n%s", s.name, cause, debug.Stack())
		}
	}()
	return s.run(ctx)
}
