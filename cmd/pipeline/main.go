// Command pipeline turns the exports of an adaptive practice system into a weekly report.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/run"
)

type commands struct {
	Verbose   bool   `short:"v" help:"Print how long each stage takes."`
	LogFormat string `enum:"text,json" default:"text" help:"Write stages, warnings and errors as text or json."`

	Run      runCommand      `cmd:"" help:"Publish the report."`
	Check    checkCommand    `cmd:"" help:"Show how each file would be read."`
	Query    queryCommand    `cmd:"" help:"Run SQL over the attempts and the report's tables."`
	Simulate simulateCommand `cmd:"" help:"Write simulated exports, with their true values."`
	Version  versionCommand  `cmd:"" help:"Name this build and its DuckDB."`
}

const description = `The weekly report for adaptive practice systems.

Example:

	pipeline run exports --out reports`

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	// Go makes paths absolute from PWD, where "../reports" is another folder if a link led to the working one.
	_ = os.Unsetenv("PWD")
	if len(args) == 1 && args[0] == run.WorkerCommand {
		return finish(console.New(false, false), run.Work(os.Stdin, os.Stdout))
	}
	var flags commands
	parser := kong.Must(&flags, kong.Name("pipeline"), kong.Description(description), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"roles": ingest.Roles()})
	command, err := parser.Parse(args)
	user := console.New(flags.Verbose, flags.LogFormat == "json")
	if err != nil {
		return finish(user, usage(err.Error()+"; see pipeline --help"))
	}
	ctx, stop := untilSignal()
	defer stop()
	command.BindTo(ctx, (*context.Context)(nil))
	start := time.Now()
	if err = command.Run(user); err == nil {
		user.Stage("total", time.Since(start))
	}
	return finish(user, err)
}

// untilSignal turns the signals that would end the process on the spot into errors, so that it clears its temporary files.
func untilSignal() (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

func finish(user *console.Console, err error) int {
	defer user.Close()
	// A reader such as head may stop when it has enough.
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	failure := run.Explain(err)
	user.Fail(int(failure.Code), failure.Message, failure.Trace)
	return int(failure.Code)
}

func usage(message string) error { return &run.Failure{Code: run.Usage, Message: message} }
