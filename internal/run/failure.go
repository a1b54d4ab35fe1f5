package run

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/internal/publish"
	"example.com/pipeline/internal/query"
	"example.com/pipeline/metrics"
)

// ExitCode is how a command ended.
type ExitCode int

// The exit codes of failures.
const (
	Failed  ExitCode = 1
	Usage   ExitCode = 2
	Refused ExitCode = 3
	Busy    ExitCode = 4
)

// Failure is an error as users get it: an exit code, and a line or two on what happened and what to do.
type Failure struct {
	Code    ExitCode
	Message string
	// Trace is what a crash printed.
	Trace string
	// OutOfMemory is whether memory ran out, as far as can be told.
	OutOfMemory bool
}

func (f *Failure) Error() string { return f.Message }

// Explain turns any error into a Failure.
func Explain(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	message := err.Error()
	_, refused := errors.AsType[*ingest.Refusal](err)
	_, mistaken := errors.AsType[query.Mistake](err)
	_, unfitting := errors.AsType[metrics.Mistake](err)
	switch {
	case errors.Is(err, context.Canceled):
		return &Failure{Code: Failed, Message: "stopped by a signal before it had finished"}
	case refused:
		return &Failure{Code: Refused, Message: message}
	case mistaken, unfitting:
		return &Failure{Code: Usage, Message: message}
	case errors.Is(err, publish.ErrBusy):
		return &Failure{Code: Busy, Message: message}
	}
	cause, _, _ := strings.Cut(message, "\n")
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), duck.IsDiskFull(err):
		cause += "\nFree some space on that disk, and run again."
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		cause += "\nLet this user write there, or use another --out."
	case duck.IsOutOfMemory(err):
		cause += "\nRaise --memory, and run again."
	}
	return &Failure{Code: Failed, Message: cause}
}
