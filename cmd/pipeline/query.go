package main

import (
	"context"
	"strings"

	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/query"
	"example.com/pipeline/internal/run"
)

type queryCommand struct {
	SQL    string `arg:"" name:"sql" help:"One query in DuckDB's SQL, or the path of a .sql file."`
	Input  input  `embed:""`
	Scope  scope  `embed:""`
	Format string `enum:"auto,table,csv" default:"auto" help:"table or csv; auto gives a table on a terminal, and otherwise CSV."`
}

func (queryCommand) Help() string {
	return `The SQL sees attempts, every table of the report, and the bundle's other files by name.

Example:

	pipeline query "SELECT name, success_ratio FROM tasks ORDER BY 2 LIMIT 5" exports`
}

func (c queryCommand) Run(ctx context.Context, user *console.Console) error {
	job, err := c.Scope.job(c.Input)
	if err != nil {
		return err
	}
	sql := c.SQL
	if strings.HasSuffix(strings.ToLower(sql), ".sql") && !strings.Contains(sql, "\n") {
		if sql, err = query.ReadSQL(sql); err != nil {
			return usage(err.Error())
		}
	}
	aligned := c.Format == "table" || c.Format == "auto" && user.OnTerminal()
	return run.Query(ctx, job, sql, aligned, user, user)
}
