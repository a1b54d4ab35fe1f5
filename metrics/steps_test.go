package metrics

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
)

func TestAFailedStepStopsThoseAfterIt(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for want, fail := range map[string]func(context.Context) error{
		"no luck":                  func(context.Context) error { return errors.New("no luck") },
		"a bug in the stage first": func(context.Context) error { panic("oops") },
	} {
		ran := false
		err := together(t.Context(), nil, step{name: "first", work: fail, done: new(bool)}, into(&ran, "second", func(context.Context) (bool, error) { return true, nil }))
		if err == nil || !strings.HasPrefix(err.Error(), want) || ran {
			t.Errorf("error is %v, want %s; the second step ran: %v", err, want, ran)
		}
	}
}

func TestAStepThatWaitsLeavesItsCoreToALaterOne(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var firstEnded, secondSawIt, thirdRan bool
	release := make(chan struct{})
	first := into(&firstEnded, "first", func(context.Context) (bool, error) {
		<-release
		return true, nil
	})
	second := into(&secondSawIt, "second", func(context.Context) (bool, error) { return firstEnded, nil }).after(first)
	third := into(&thirdRan, "third", func(context.Context) (bool, error) {
		close(release)
		return true, nil
	})
	if err := together(t.Context(), nil, first, second, third); err != nil || !secondSawIt || !thirdRan {
		t.Errorf("the second came after the first: %t; the third ran: %t; the error is %v", secondSawIt, thirdRan, err)
	}
}
