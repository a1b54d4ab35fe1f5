package metrics

import (
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Models compares the forecasts of the models.
func (s *Source) Models(models []Model, calibration Calibration) *table.Table {
	return schema.ModelsTable.New(
		schema.Model.With(table.Map(models, func(m Model) string { return m.Name })),
		schema.LogLoss.With(table.Map(models, func(m Model) float64 { return m.LogLoss })),
		schema.RMSE.With(table.Map(models, func(m Model) float64 { return m.RMSE })),
		schema.AUC.With(table.Map(models, func(m Model) float64 { return m.AUC })),
		schema.Forecasts.With(table.Map(models, func(m Model) int { return m.Forecasts })),
		schema.DifficultyAgreement.With(table.Map(models, func(m Model) float64 { return correlation(m.Difficulty, calibration.Difficulty) })),
	)
}

func correlation(a, b []float64) float64 {
	const fewestPairs = 3
	var x, y []float64
	for i := range a {
		if !math.IsNaN(a[i] + b[i]) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	if len(x) < fewestPairs {
		return math.NaN()
	}
	return stat.Correlation(x, y, nil)
}

// modelRows lists the rows of each model in turn, with a column that says whose each is.
func modelRows[Row any](models []Model, rowsOf func(Model) []Row) ([]Row, table.Column) {
	var rows []Row
	var names []string
	for _, model := range models {
		own := rowsOf(model)
		rows, names = append(rows, own...), append(names, slices.Repeat([]string{model.Name}, len(own))...)
	}
	return rows, schema.Model.With(names)
}

// ModelCalibration sets each model's forecasts against what happened.
func (s *Source) ModelCalibration(models []Model) *table.Table {
	bins, names := modelRows(models, func(m Model) []ForecastBin { return m.Bins })
	return s.explain(schema.ModelCalibrationTable.New(
		names,
		schema.Forecast.With(table.Map(bins, func(b ForecastBin) float64 { return b.Forecast })),
		schema.Observed.With(table.Map(bins, func(b ForecastBin) float64 { return b.Observed })),
		schema.Attempts.Means("Attempts in the bin.").With(table.Map(bins, func(b ForecastBin) int { return b.Attempts })),
	), "")
}

// Ratings has each updater's rating of each task, at the end of the weeks when it was attempted.
func (s *Source) Ratings(rows []TaskWeek, models []Model) *table.Table {
	tasks := table.Map(rows, func(r TaskWeek) int { return r.Task })
	ratings := schema.RatingsTable.New(
		s.taskColumn(tasks), s.nameColumn(tasks), schema.Week.With(table.Map(rows, func(r TaskWeek) arrow.Date32 { return r.Monday })),
	)
	rounded := func(m Model) []float64 { return table.Map(m.Ratings, fourDecimals) }
	return s.explain(ratings.Add(ratingColumns(models, "The task's difficulty rating at the end of the week", rounded)...), noDates)
}

func ratingColumns(models []Model, meaning string, ratings func(Model) []float64) (columns []table.Column) {
	for _, model := range models {
		if !model.Baseline {
			name := "b_" + strings.ReplaceAll(model.Name, "-", "_")
			columns = append(columns, table.Logits(name, "Rating, "+model.Name, meaning+", by the "+model.Name+" updater.", ratings(model)))
		}
	}
	return columns
}

// Drift shows whether each updater's scale stays in place.
func (s *Source) Drift(models []Model) *table.Table {
	weeks, names := modelRows(models, func(m Model) []Drift { return m.Drift })
	return s.explain(schema.DriftTable.New(
		names, schema.Week.With(table.Map(weeks, func(d Drift) arrow.Date32 { return d.Monday })),
		schema.RatingMean.With(table.Map(weeks, func(d Drift) float64 { return d.Mean })),
		schema.RatingSD.With(table.Map(weeks, func(d Drift) float64 { return d.SD })),
	), noDates)
}
