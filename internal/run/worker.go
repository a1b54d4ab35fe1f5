package run

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The report is built in a second process. Running out of memory or crashing ends a process on the spot, and the first
// must outlive that to clean up, call on_failure and give the right exit code.

// WorkerCommand is the hidden command that must lead to Work.
const WorkerCommand = "build-staged-report"

// event is a call of the worker's Observer, or how its work ended.
type event struct {
	Doing, Stage, Warning string
	Done, Total           int64
	Took                  time.Duration
	Failure               *Failure
	Built                 bool
	// Suspect is told with IsSuspect, since it may be "".
	Suspect   string
	IsSuspect bool
}

// inWorker runs the build in a new process. It also returns the section that the worker last suspected. A worker that has
// built the report may still be exiting, since handing back its memory takes as long as publishing does.
func (b build) inWorker(ctx context.Context, observer Observer, exiting *sync.WaitGroup) (suspect string, err error) {
	program, err := os.Executable()
	if err := errors.Join(err, shrinkStacksUnderDataLimit()); err != nil {
		return "", err
	}
	var crash bytes.Buffer
	worker := exec.CommandContext(ctx, program, WorkerCommand)
	worker.Stderr = &crash
	orders, inErr := worker.StdinPipe()
	events, outErr := worker.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return "", err
	}
	if err := worker.Start(); err != nil {
		return "", err
	}
	// If this fails, the worker is dead, and Wait says why.
	_ = gob.NewEncoder(orders).Encode(b)
	suspect, last := relay(events, observer)
	if last.Built {
		exiting.Go(func() { _ = worker.Wait() }) // the files are whole, however it ends
		return "", ctx.Err()
	}
	failure := last.Failure
	switch err := worker.Wait(); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case wasAskedToStop(worker.ProcessState):
		return "", context.Canceled
	case failure != nil:
		return suspect, failure
	case err != nil:
		failure = explainCrash(err, crash.String())
		failure.Trace = crash.String()
		return suspect, failure
	}
	return "", nil
}

// wasAskedToStop knows the signals that a terminal and systemd send to both processes, which the worker may get first.
func wasAskedToStop(worker *os.ProcessState) bool {
	if worker == nil {
		return false
	}
	status, _ := worker.Sys().(syscall.WaitStatus)
	return slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}, status.Signal())
}

func relay(events io.Reader, observer Observer) (suspect string, last event) {
	for decoder := gob.NewDecoder(events); ; {
		var e event
		switch err := decoder.Decode(&e); {
		case err != nil, e.Failure != nil, e.Built:
			return suspect, e
		case e.IsSuspect:
			suspect = e.Suspect
		case e.Stage != "":
			observer.Stage(e.Stage, e.Took)
		case e.Warning != "":
			observer.Warn(e.Warning)
		default:
			observer.Progress(e.Doing, e.Done, e.Total)
		}
	}
}

func explainCrash(end error, trace string) *Failure {
	cause, _, _ := strings.Cut(trace, "\n")
	switch {
	case trace == "":
		return &Failure{Code: Failed, OutOfMemory: true, Message: fmt.Sprintf("the run was ended from outside (%s).\nIf memory ran out, set --memory below what is free.", end)}
	case strings.Contains(trace, "out of memory"), strings.Contains(trace, "cannot allocate memory"), strings.Contains(trace, "bad_alloc"):
		return &Failure{Code: Failed, OutOfMemory: true, Message: "memory ran out.\nSet --memory below what is free."}
	}
	return &Failure{Code: Failed, Message: fmt.Sprintf("the run crashed: %s\nThis is a bug; --verbose prints the trace to report it with.", cause)}
}

// Work is the worker's side: it reads its orders from in and tells out how it goes. It ends the process when in closes,
// which means that the first process is dead.
func Work(in io.Reader, out io.Writer) error {
	var b build
	if err := gob.NewDecoder(in).Decode(&b); err != nil {
		return fmt.Errorf("%s is for the program's own use: %w", WorkerCommand, err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, in)
		os.Exit(int(Failed))
	}()
	events := &sender{encoder: gob.NewEncoder(out)}
	if err := b.run(context.Background(), events); err != nil {
		events.send(event{Failure: Explain(err)})
	} else {
		events.send(event{Built: true})
	}
	return nil
}

// sender is the worker's Observer.
type sender struct {
	mutex   sync.Mutex
	encoder *gob.Encoder
}

func (s *sender) send(e event) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.encoder.Encode(e); err != nil {
		os.Exit(int(Failed))
	}
}

func (s *sender) Progress(doing string, done, total int64) {
	s.send(event{Doing: doing, Done: done, Total: total})
}
func (s *sender) Stage(name string, took time.Duration) { s.send(event{Stage: name, Took: took}) }
func (s *sender) Warn(message string)                   { s.send(event{Warning: message}) }

func (s *sender) Suspect(section string) { s.send(event{Suspect: section, IsSuspect: true}) }
