package page

import (
	"math"
	"slices"

	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type modelsView struct {
	Conclusion string
	// Models says what each model is.
	Models      []modelLine
	Scores      grid
	Calibration figure
	Drift       []figure
	// NoDrift says why ratings cannot be followed by week.
	NoDrift string
	Dated   bool
}

type modelLine struct{ Name, Description string }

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
	summingUp := conclusion(t)
	if schema.SortedByOutcome.At(s.summary) {
		best, summingUp = math.NaN(), "The rows seem to be sorted by outcome, which gives the answers away, so the models cannot be compared on this log."
	}
	name := show(t, schema.Model, "Model").with(func(c *cell, row int) {
		if t.Of(schema.LogLoss).Float(row) == best {
			c.class, c.aside = c.class+" best", "best forecasts"
		}
	})
	perfect := chart.Line{Name: "perfect", Ink: chart.Grey, Dashed: true, X: []float64{0, 1}, Y: []float64{0, 1}}
	return modelsView{
		Conclusion: summingUp,
		Models:     table.Map(t.All(), func(r table.Row) modelLine { return modelLine{schema.Model.At(r), schema.ModelDescription.At(r)} }),
		Scores: newGrid(allRows(t), name, show(t, schema.LogLoss, "Log loss").sub("lower is better").decimals(3),
			show(t, schema.RMSE, "RMSE").sub("lower is better").decimals(3), show(t, schema.AUC, "AUC").sub("higher is better").decimals(3),
			show(t, schema.DifficultyAgreement, "Agreement").sub("with difficulty, r").decimals(2), show(t, schema.Forecasts, "Forecasts")),
		Calibration: newFigure("Calibration", "On the diagonal, a forecast of 70% comes true 70% of the time.", chart.Chart{
			Height: 440, X: shareAxis("forecast"), Y: shareAxis("solved"),
			Layers: append([]chart.Layer{perfect}, lines(fullBins(s.table(schema.ModelCalibrationTable)), schema.Forecast, schema.Observed)...),
		}),
		NoDrift: drift.Absent, Dated: s.summary.Has(schema.AsOf),
		Drift: drawn(
			newFigure("Drift of the mean rating", "A line that keeps sliding means that the scale is moving."+flatByConstruction(t),
				chart.Chart{Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "mean of the tasks' ratings (logits)"}, Layers: lines(weeks, schema.Week, schema.RatingMean)}),
			newFigure("Spread of the ratings", "It should level off once the tasks are known.",
				chart.Chart{Height: smallChart, X: dateAxis, Y: chart.Axis{Title: "standard deviation (logits)", Include: []float64{0}}, Layers: lines(weeks, schema.Week, schema.RatingSD)}),
		),
	}
}

// conclusion names the model that forecasts best, and the one that rates the tasks best where that is clearly another.
func conclusion(models *table.Table) string {
	const leastGain, leastLead = 0.01, 0.05
	leader := func(key table.AnyKey) table.Row {
		return models.Row(append(shortlist.Highest(models.Of(key), allRows(models), 1), 0)[0])
	}
	best, closest := leader(schema.LogLossGain), leader(schema.DifficultyAgreement)
	if !(schema.LogLossGain.At(best) >= leastGain) {
		return "No model forecasts this log clearly better than a task's running average does."
	}
	text := "On this log " + schema.Model.At(best) + " forecasts best, with a log loss " + table.FormatRatio(schema.LogLossGain.At(best)) + " below the baseline's"
	if schema.DifficultyAgreement.At(closest)-schema.DifficultyAgreement.At(best) >= leastLead {
		text += ", but the ratings of " + schema.Model.At(closest) + " are closest to the calibrated difficulties"
	}
	return text + "."
}

// flatByConstruction ends the hint of the chart of drift.
func flatByConstruction(models *table.Table) (text string) {
	for _, r := range models.All() {
		if schema.Paired.At(r) {
			text += " That of " + schema.Model.At(r) + " is flat by construction, which is no sign of better ratings."
		}
	}
	return text
}

// fullBins groups the calibration's bins by model, without those whose few forecasts would throw the line about.
func fullBins(calibration *table.Table) grouping {
	byModel, attempts := groupBy(calibration, schema.Model), schema.Attempts.In(calibration)
	for model, rows := range byModel.rows {
		byModel.rows[model] = slices.DeleteFunc(rows, func(row int) bool { return attempts.At(row) < fewCases })
	}
	return byModel
}
