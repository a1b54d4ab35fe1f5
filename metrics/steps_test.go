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
		err := together(t.Context(), nil, step{name: "first", work: fail}, into(&ran, "second", func(context.Context) (bool, error) { return true, nil }))
		if err == nil || !strings.HasPrefix(err.Error(), want) || ran {
			t.Errorf("error is %v, want %s; the second step ran: %v", err, want, ran)
		}
	}
}
