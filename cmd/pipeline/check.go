package main

import (
	"context"

	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/run"
)

type checkCommand struct {
	Input input `embed:""`
}

func (checkCommand) Help() string {
	return `Shows what each file is taken for, which column fills which role, its dates and its counts. Writes no report.

Example:

	pipeline check exports --column student=pupil`
}

func (c checkCommand) Run(ctx context.Context, user *console.Console) error {
	job, err := c.Input.job()
	if err != nil {
		return err
	}
	return run.Check(ctx, job, user, user)
}
