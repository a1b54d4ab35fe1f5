package main

import (
	"context"
	"fmt"
	"os"

	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/run"
)

type runCommand struct {
	Input    input  `embed:""`
	Scope    scope  `embed:""`
	Out      string `default:"reports" placeholder:"DIR" help:"The folder of reports (default: reports)."`
	Sections string `placeholder:"DIR" help:"A folder of NAME.sql files, each of which becomes a section, a sheet and a table."`
}

func (runCommand) Help() string {
	return `Writes report.html, report.xlsx, summary.json, summary.txt and tables/ to OUT/DATE, and points OUT/latest at them. Without a terminal it prints only trouble.

Exit codes: 0 published, 1 failed, 2 wrong flags or settings, 3 input refused, 4 another run holds the output folder.

Example:

	pipeline run exports --out reports`
}

func (c runCommand) Run(ctx context.Context, user *console.Console) error {
	report, err := c.report()
	var published run.Published
	if err == nil {
		published, err = report.Publish(ctx, user)
	}
	if err != nil {
		report.TellFailure(ctx, run.Explain(err), user)
		return err
	}
	if user.OnTerminal() {
		fmt.Fprintf(user, "%s\nReport: %s\n", published.Digest, published.Page)
	}
	report.TellSuccess(ctx, published, user)
	return nil
}

func (c runCommand) report() (run.Report, error) {
	job, err := c.Scope.job(c.Input)
	report := run.Report{Job: job, Out: c.Out, Sections: c.Sections, Version: version()}
	if err != nil {
		return report, err
	}
	if c.Out == "" {
		return report, usage("--out is empty; name a folder")
	}
	if c.Sections != "" {
		if _, err := os.ReadDir(c.Sections); err != nil {
			return report, usage("--sections takes a folder of SQL files: " + err.Error())
		}
	}
	return report, nil
}
