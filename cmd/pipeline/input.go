package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/pipeline/internal/config"
	"example.com/pipeline/internal/run"
)

// input is the flags of every command that reads exports.
type input struct {
	Paths  []string `arg:"" name:"path" help:"Files, zip bundles, or folders to search to any depth."`
	Config string   `placeholder:"FILE" help:"Settings, in TOML."`
	Column []string `placeholder:"ROLE=NAME" sep:"none" help:"The column that fills a role: ${roles}. Repeatable."`
	AsOf   string   `placeholder:"DATE" help:"Keep only the attempts up to this day, such as 2025-03-01."`
	Memory string   `placeholder:"SIZE" help:"Bound the memory used, such as 1GB."`
}

// job returns as much as it could make out, also with an error.
func (i input) job() (job run.Job, err error) {
	job.Paths = i.Paths
	if i.AsOf != "" {
		if job.AsOf, err = time.Parse(time.DateOnly, i.AsOf); err != nil || job.AsOf.IsZero() {
			return job, usage(fmt.Sprintf("--as-of takes a date such as 2025-03-01, not %q", i.AsOf))
		}
	}
	if job.Settings, err = config.Load(i.Config, i.Column); err != nil {
		return job, usage(err.Error())
	}
	if i.Memory != "" {
		bytes, err := humanize.ParseBytes(i.Memory)
		if job.Memory = int64(bytes); err != nil || job.Memory < run.LeastMemory {
			return job, usage(fmt.Sprintf("--memory takes a size of %s or more, such as 1GB, not %q", humanize.Bytes(run.LeastMemory), i.Memory))
		}
	}
	return job, nil
}
