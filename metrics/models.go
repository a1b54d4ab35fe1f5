package metrics

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func (f *figures) models() []model { return slices.Concat(f.updaters, []model{f.baseline}) }

// modelsTable compares the forecasts of the models.
func (f *figures) modelsTable() *table.Table {
	models := f.models()
	return schema.ModelsTable.New(
		schema.Model.With(table.Map(models, func(m model) string { return m.Name })),
		schema.LogLoss.With(table.Map(models, func(m model) float64 { return m.LogLoss })),
		schema.RMSE.With(table.Map(models, func(m model) float64 { return m.RMSE })),
		schema.AUC.With(table.Map(models, func(m model) float64 { return m.AUC })),
		schema.Forecasts.With(table.Map(models, func(m model) int { return m.Forecasts })),
		schema.DifficultyAgreement.With(table.Map(models, func(m model) float64 { return correlation(m.Difficulty, f.calibration.Difficulty) })),
		schema.LogLossGain.With(table.Map(models, func(m model) float64 { return 1 - m.LogLoss/f.baseline.LogLoss })),
		schema.Paired.With(table.Map(models, func(m model) bool { return m.Paired })),
		schema.ModelDescription.With(table.Map(models, model.Description)),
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
func modelRows[Row any](models []model, rowsOf func(model) []Row) ([]Row, table.Column) {
	var rows []Row
	var names []string
	for _, m := range models {
		own := rowsOf(m)
		rows, names = append(rows, own...), append(names, filled(len(own), m.Name)...)
	}
	return rows, schema.Model.With(names)
}

// modelCalibrationTable sets each model's forecasts against what happened.
func (f *figures) modelCalibrationTable() *table.Table {
	bins, names := modelRows(f.models(), func(m model) []estimate.ForecastBin { return m.Bins })
	return f.explain(schema.ModelCalibrationTable.New(
		names,
		schema.Forecast.With(table.Map(bins, func(b estimate.ForecastBin) float64 { return b.Forecast })),
		schema.Observed.With(table.Map(bins, func(b estimate.ForecastBin) float64 { return b.Observed })),
		schema.Attempts.Means("Attempts in the bin.").With(table.Map(bins, func(b estimate.ForecastBin) int { return b.Attempts })),
	), "")
}

// ratingsTable has each updater's rating of each task, at the end of the weeks when it was attempted.
func (f *figures) ratingsTable() *table.Table {
	var tasks []int
	var mondays []arrow.Date32
	for _, week := range f.updaters[0].Weeks { // all have the same weeks and tasks
		tasks, mondays = append(tasks, table.Map(week.Tasks, widen)...), append(mondays, filled(len(week.Tasks), week.Monday)...)
	}
	weekly := func(m model) []float64 {
		return slices.Concat(table.Map(m.Weeks, func(week estimate.Week) []float64 { return table.Map(week.Difficulty, fourDecimals) })...)
	}
	ratings := schema.RatingsTable.New(f.taskColumn(tasks), f.nameColumn(tasks), schema.Week.With(mondays))
	return f.explain(ratings.Add(f.ratingColumns("The task's difficulty rating at the end of the week", weekly)...), noDates)
}

func (f *figures) ratingColumns(meaning string, ratings func(model) []float64) []table.Column {
	return table.Map(f.updaters, func(m model) table.Column {
		return table.Logits(m.column("b_"), "Rating, "+m.Name, meaning+", by the "+m.Name+" updater.", ratings(m))
	})
}

// driftTable shows whether each updater's scale stays in place.
func (f *figures) driftTable() *table.Table {
	weeks, names := modelRows(f.updaters, func(m model) []estimate.Week { return m.Weeks })
	return f.explain(schema.DriftTable.New(
		names, schema.Week.With(table.Map(weeks, func(w estimate.Week) arrow.Date32 { return w.Monday })),
		schema.RatingMean.With(table.Map(weeks, func(w estimate.Week) float64 { return w.Mean })),
		schema.RatingSD.With(table.Map(weeks, func(w estimate.Week) float64 { return w.SD })),
	), noDates)
}
