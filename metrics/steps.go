package metrics

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"time"
)

// StepTimer hears how long each step of the work took, as it ends and from any goroutine.
type StepTimer func(step string, took time.Duration)

// step is a piece of work, with the name that it is timed under.
type step struct {
	name string
	work func(context.Context) error
	// done is shared with the copies that other steps need.
	done  *bool
	needs []step
}

// into makes a step that stores what a function returns.
func into[T any](result *T, name string, compute func(context.Context) (T, error)) step {
	return step{name: name, done: new(bool), work: func(ctx context.Context) (err error) {
		*result, err = compute(ctx)
		return err
	}}
}

// after makes a step wait for others in the same list.
func (s step) after(others ...step) step {
	s.needs = others
	return s
}

func (s step) isReady() bool {
	return !slices.ContainsFunc(s.needs, func(needed step) bool { return !*needed.done })
}

// together runs steps, one to a core. A free core takes the first that is ready, so the slowest should lead.
func together(ctx context.Context, timer StepTimer, steps ...step) error {
	type outcome struct {
		step
		err error
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	waiting, ended := slices.Clone(steps), make(chan outcome)
	for running := 0; ; {
		next := slices.IndexFunc(waiting, step.isReady)
		switch {
		case next >= 0 && running < runtime.GOMAXPROCS(0) && ctx.Err() == nil:
			go func(s step) { ended <- outcome{s, s.run(ctx, timer)} }(waiting[next])
			waiting, running = slices.Delete(waiting, next, next+1), running+1
		case running == 0:
			return context.Cause(ctx)
		default:
			last := <-ended
			if running, *last.done = running-1, true; last.err != nil {
				cancel(last.err)
			}
		}
	}
}

// run turns a bug into an error, which the caller could not recover from another goroutine.
func (s step) run(ctx context.Context, timer StepTimer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in the stage %s: %v\n%s", s.name, cause, debug.Stack())
		}
	}()
	began := time.Now()
	if err = s.work(ctx); err == nil && timer != nil {
		timer(s.name, time.Since(began))
	}
	return err
}
