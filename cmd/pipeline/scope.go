package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/internal/run"
	"example.com/pipeline/table"
)

// scope is the flags of the commands that can look at a term or a class.
type scope struct {
	From  string   `placeholder:"DATE" help:"Keep only the attempts from this day on. With --as-of, a term."`
	Group []string `placeholder:"NAME" sep:"none" help:"Keep only this group's attempts. Repeatable."`
}

// job is input.job within the scope.
func (s scope) job(i input) (run.Job, error) {
	job, err := i.job()
	job.Scope.Groups = slices.Compact(slices.Sorted(slices.Values(table.Map(s.Group, strings.TrimSpace))))
	if s.From == "" {
		return job, err
	}
	from, unread := time.Parse(time.DateOnly, s.From)
	job.Scope.From = new(arrow.Date32FromTime(from))
	switch {
	case unread != nil:
		return job, usage(fmt.Sprintf("--from takes a date such as 2025-01-06, not %q", s.From))
	case !job.AsOf.IsZero() && from.After(job.AsOf):
		return job, usage("--from must not be after --as-of")
	}
	return job, err
}
