package page

import (
	"slices"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type modelsView struct {
	Scores      grid
	Calibration figure
	Drift       []figure
	// NoDrift says why ratings cannot be followed by week.
	NoDrift string
	Dated   bool
}

func models(s *source) modelsView {
	t, drift := s.table(schema.ModelsTable), s.table(schema.DriftTable)
	names := t.Of(schema.Model).Texts()
	// lines gives a model the same ink in every chart.
	lines := func(byModel grouping, x, y table.AnyKey) []chart.Layer {
		return table.Map(byModel.keys, func(model string) chart.Layer {
			ink := chart.Series(max(slices.Index(names, model), 0))
			return chart.Line{Name: model, Ink: ink, X: byModel.floats(model, x), Y: byModel.floats(model, y)}
		})
	}
	weeks := groupBy(drift, schema.Model)
	best, _ := span(t.Of(schema.LogLoss).Floats())
	name := show(t, schema.Model, "Model").with(func(c *cell, row int) {
		if t.Of(schema.LogLoss).Float(row) == best {
			c.class, c.aside = c.class+" best", "best forecasts"
		}
	})
	perfect := chart.Line{Name: "perfect", Ink: chart.Grey, Dashed: true, X: []float64{0, 1}, Y: []float64{0, 1}}
	return modelsView{
		Scores: newGrid(allRows(t), name, show(t, schema.LogLoss, "Log loss").sub("lower is better").decimals(3),
			show(t, schema.RMSE, "RMSE").sub("lower is better").decimals(3), show(t, schema.AUC, "AUC").sub("higher is better").decimals(3),
			show(t, schema.DifficultyAgreement, "Agreement").sub("with difficulty, r").decimals(2), show(t, schema.Forecasts, "Forecasts")),
		Calibration: newFigure("Calibration", "On the diagonal, a forecast of 70% comes true 70% of the time.", chart.Chart{
			Height: 440, X: shareAxis("forecast"), Y: shareAxis("solved"),
			Layers: append([]chart.Layer{perfect}, lines(fullBins(s.table(schema.ModelCalibrationTable)), schema.Forecast, schema.Observed)...),
		}),
		NoDrift: drift.Absent, Dated: s.summary.Has(schema.AsOf),
		Drift: drawn(
			newFigure("Drift of the mean rating", "A line that keeps sliding means that the scale is moving.",
				chart.Chart{Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "mean of the tasks' ratings (logits)"}, Layers: lines(weeks, schema.Week, schema.RatingMean)}),
			newFigure("Spread of the ratings", "It should level off once the tasks are known.",
				chart.Chart{Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "standard deviation (logits)", Include: []float64{0}}, Layers: lines(weeks, schema.Week, schema.RatingSD)}),
		),
	}
}

// fullBins groups the calibration's bins by model, without those whose few forecasts would throw the line about.
func fullBins(calibration *table.Table) grouping {
	byModel, attempts := groupBy(calibration, schema.Model), schema.Attempts.In(calibration)
	for model, rows := range byModel.rows {
		byModel.rows[model] = slices.DeleteFunc(rows, func(row int) bool { return attempts.At(row) < fewCases })
	}
	return byModel
}
