package query

import (
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/estimate"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

// The forecasts take a replay of the history, so attempts at first has a stand-in for their column. DuckDB drops the columns
// that a query does not read, so the column's inner name is in the query's plan only if it needs them.
const (
	innerForecast   = "_replayed_forecast" // as in attempts.sql
	forecastStandIn = "error('" + innerForecast + " is not loaded')::FLOAT"
)

// loadForecastsFor loads attempts again with their forecasts, if the SQL reads those.
func (d *Database) loadForecastsFor(ctx context.Context, sql string) error {
	if !d.loaded[attemptsName] || d.hasForecasts || !d.mayReadForecasts(ctx, sql) {
		return nil
	}
	responses, err := estimate.NewResponses(estimate.ColumnsOf(d.exports.Log))
	if err != nil {
		return err
	}
	forecasts, err := estimate.Forecasts(ctx, estimate.RecentForm(), responses, d.models)
	if err != nil {
		return err
	}
	// Should the loading be cut short, later SQL must find no view, and start again.
	if err := d.db.Exec(ctx, "DROP VIEW "+attemptsName); err != nil {
		return err
	}
	err = d.loadAttempts(ctx, array.NewFloat32Data(table.Wrap(arrow.PrimitiveTypes.Float32, forecasts, nil)))
	d.loaded[attemptsName], d.hasForecasts = err == nil, err == nil
	return err
}

// mayReadForecasts is also true of SQL that DuckDB cannot explain.
func (d *Database) mayReadForecasts(ctx context.Context, sql string) bool {
	var kind, plan string
	err := d.db.QueryRowContext(ctx, "EXPLAIN (FORMAT json) FROM query("+duck.Literal(sql)+")").Scan(&kind, &plan)
	return err != nil || strings.Contains(plan, innerForecast)
}
