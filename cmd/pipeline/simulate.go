package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/simulate"
)

type simulateCommand struct {
	Out        string           `placeholder:"DIR" help:"Write the exports to DIR/exports and the true values to DIR/truth."`
	Experiment bool             `help:"Write nothing, and print each round's error of each updater under maximum information (100 students, 50 tasks)."`
	Options    simulate.Options `embed:""`
}

func (simulateCommand) Help() string {
	return `Examples:

	pipeline simulate --out sim --attempts 20000 --faults slow,misplaced
	pipeline simulate --experiment`
}

func (c simulateCommand) Run(ctx context.Context, user *console.Console) error {
	if c.Experiment == (c.Out != "") {
		return usage("simulate takes either --out DIR or --experiment")
	}
	if err := c.Options.Validate(); err != nil {
		return usage(err.Error())
	}
	if c.Experiment {
		return simulate.Experiment(ctx, user, c.Options)
	}
	err := simulate.Write(ctx, c.Out, c.Options, func(done, total int64) { user.Progress("Simulating", done, total) })
	if errors.Is(err, simulate.ErrNotEmpty) {
		return usage(err.Error())
	}
	if err == nil && user.OnTerminal() {
		fmt.Fprintf(user, "For a report on it: pipeline run %s\n", filepath.Join(c.Out, "exports"))
	}
	return err
}
