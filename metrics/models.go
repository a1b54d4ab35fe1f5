package metrics

import (
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/table"
)

// Models compares the forecasts of the models.
func (s *Source) Models(models []Model, calibration Calibration) *table.Table {
	score := func(name, title, meaning string, value func(Model) float64) table.Column {
		return table.Number(name, title, meaning, table.Map(models, value))
	}
	return table.New("models", "Models", "How well each model forecast every attempt from the attempts before it.",
		modelColumn(table.Map(models, func(m Model) string { return m.Name })),
		score("log_loss", "Log loss", "The forecasts' mean surprise. Lower is better.", func(m Model) float64 { return m.LogLoss }),
		score("rmse", "RMSE", "The root mean squared error of the forecasts. Lower is better.", func(m Model) float64 { return m.RMSE }),
		score("auc", "AUC", "How often a solved attempt had a higher forecast than an unsolved one. 0.5 is chance, and 1 is perfect.",
			func(m Model) float64 { return m.AUC }),
		table.Integer("forecasts", "Forecasts", "How many attempts were forecast.", table.Map(models, func(m Model) int { return m.Forecasts })),
		score("r_difficulty", "Agreement on difficulty", "The correlation of the model's last task ratings with the calibrated difficulties.",
			func(m Model) float64 { return correlation(m.Difficulty, calibration.Difficulty) }),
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

func modelColumn(names []string) table.Column {
	return table.Text("model", "Model", "The model's name.", names)
}

// modelRows lists the rows of each model in turn, with a column that says whose each is.
func modelRows[Row any](models []Model, rowsOf func(Model) []Row) ([]Row, table.Column) {
	var rows []Row
	var names []string
	for _, model := range models {
		own := rowsOf(model)
		rows, names = append(rows, own...), append(names, slices.Repeat([]string{model.Name}, len(own))...)
	}
	return rows, modelColumn(names)
}

// ModelCalibration sets each model's forecasts against what happened.
func (s *Source) ModelCalibration(models []Model) *table.Table {
	bins, names := modelRows(models, func(m Model) []ForecastBin { return m.Bins })
	return s.explain(table.New("model_calibration", "Calibration of the models", "Attempts in bins by their forecast.",
		names,
		table.Ratio("forecast", "Forecast", "The mean forecast in the bin.", table.Map(bins, func(b ForecastBin) float64 { return b.Forecast })),
		table.Ratio("observed", "Observed", "The share of those attempts that were solved.",
			table.Map(bins, func(b ForecastBin) float64 { return b.Observed })),
		table.Integer("attempts", "Attempts", "Attempts in the bin.", table.Map(bins, func(b ForecastBin) int { return b.Attempts })),
	), "")
}

// Ratings has each updater's rating of each task, at the end of the weeks when it was attempted.
func (s *Source) Ratings(rows []TaskWeek, models []Model) *table.Table {
	tasks := table.Map(rows, func(r TaskWeek) int { return r.Task })
	columns := slices.Concat(
		[]table.Column{
			s.taskColumn(tasks), s.nameColumn(tasks),
			weekColumn(table.Map(rows, func(r TaskWeek) arrow.Date32 { return r.Monday })),
		},
		ratingColumns(models, "The task's difficulty rating at the end of the week", func(m Model) []float64 { return table.Map(m.Ratings, fourDecimals) }),
	)
	return s.explain(table.New("ratings", "Weekly ratings", "Each updater's rating of the tasks attempted in each week.", columns...), noDates)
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
	return s.explain(table.New("drift", "Drift of the ratings", "Each updater's ratings of all tasks seen so far, week by week.",
		names, weekColumn(table.Map(weeks, func(d Drift) arrow.Date32 { return d.Monday })),
		table.Logits("mean", "Mean rating", "The mean of the task ratings.", table.Map(weeks, func(d Drift) float64 { return d.Mean })),
		table.Logits("sd", "Spread", "The standard deviation of the task ratings.", table.Map(weeks, func(d Drift) float64 { return d.SD })),
	), noDates)
}
