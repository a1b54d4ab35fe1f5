// Package analysis wires the models, the metrics and the findings: a log goes in, and the report's tables come out.
package analysis

import (
	"context"
	"errors"
	"time"

	"example.com/pipeline/internal/history"
	"example.com/pipeline/internal/table"
)

// Observer hears of a run's progress. Either function may be nil, and both are called from any goroutine.
type Observer struct {
	// Stage is called when a stage has ended.
	Stage func(name string, took time.Duration)
	// Table is called once for each table, as soon as it is ready.
	Table func(*table.Table)
}

// Run computes every table of the report.
func Run(context.Context, *history.Log, Settings, Observer) (table.Set, error) {
	return nil, errors.New("analysis: no tables yet")
}
