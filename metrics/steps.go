package metrics

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"
)

// StepTimer hears how long each step of the work took, as it ends and from any goroutine.
type StepTimer func(step string, took time.Duration)

// step is a piece of work, with the name that it is timed under.
type step struct {
	name string
	work func(context.Context) error
	// done closes when the work has succeeded.
	done  chan struct{}
	needs []step
}

// into makes a step that stores what a function returns.
func into[T any](result *T, name string, compute func(context.Context) (T, error)) step {
	return step{name: name, done: make(chan struct{}), work: func(ctx context.Context) (err error) {
		*result, err = compute(ctx)
		return err
	}}
}

// after makes a step wait for others, which must come before it in the list.
func (s step) after(others ...step) step {
	s.needs = others
	return s
}

// together runs steps, one to a core and in the order given, so the slowest should lead.
func together(ctx context.Context, timer StepTimer, steps ...step) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range steps {
		group.Go(func() error { return s.run(running, timer) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// run turns a bug into an error, which the caller could not recover from another goroutine.
func (s step) run(ctx context.Context, timer StepTimer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in the stage %s: %v\n%s", s.name, cause, debug.Stack())
		}
	}()
	for _, needed := range s.needs {
		select {
		case <-needed.done:
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	began := time.Now()
	if err = s.work(ctx); err != nil {
		return err
	}
	if close(s.done); timer != nil {
		timer(s.name, time.Since(began))
	}
	return nil
}
