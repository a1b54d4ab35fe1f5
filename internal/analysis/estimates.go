package analysis

import (
	"context"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
)

func (a *analysis) indexResponses(context.Context) (err error) {
	a.responses, err = estimate.NewResponses(estimate.ColumnsOf(a.log))
	return err
}

func (a *analysis) calibrate(ctx context.Context) error {
	c, err := estimate.Calibrate(ctx, a.responses, a.settings.Models)
	if err != nil {
		return err
	}
	a.calibration = c
	a.figures.Calibration = metrics.Calibration{
		Difficulty: c.Difficulty, DifficultySE: c.DifficultySE,
		Discrimination: c.Discrimination, DiscriminationSE: c.DiscriminationSE, Infit: c.Infit, Outfit: c.Outfit,
		LinkedSet: table.Map(c.LinkedSet, func(set int32) int32 { return set + 1 }),
		Ability:   c.Ability, AbilitySE: c.AbilitySE,
		AbilitySD: c.AbilitySD, Reliability: c.StudentReliability, TaskReliability: c.TaskReliability,
	}
	return nil
}

func (a *analysis) replayTutor(ctx context.Context) error {
	catalogue, medians, m := a.log.Catalogue, a.figures.Times.Median, &a.figures.Mastery
	m.GoodTime, m.ExcellentTime = table.Map(medians, estimate.GoodTime), table.Map(medians, estimate.ExcellentTime)
	if len(catalogue.Phases) == 0 {
		return nil
	}
	tutor, err := estimate.NewTutor(estimate.Curriculum{
		TaskPhase:  table.Map(catalogue.Tasks, func(t history.Task) int32 { return int32(t.Phase) }),
		PhaseLevel: table.Map(catalogue.Phases, func(p history.Phase) int32 { return int32(p.Level) }),
		Retired:    table.Map(catalogue.Tasks, func(t history.Task) bool { return t.Retired }),
		MedianTime: medians,
	})
	if err != nil {
		return err
	}
	replayed, err := tutor.Replay(ctx, a.responses, a.log.Students, a.settings.Models)
	if err != nil {
		return err
	}
	m.Phase, m.NextTask, m.LevelMastered = replayed.Phase, replayed.NextTask, replayed.LevelMastered
	m.LevelSkill, m.PhaseSkill = replayed.LevelSkill, replayed.PhaseSkill
	m.Phases = table.Map(replayed.Phases, func(p estimate.PhaseCounts) metrics.PhaseMastery {
		return metrics.PhaseMastery{
			Reached: p.Reached, Mastered: p.Mastered, Guided: p.Guided, Followed: p.Followed,
			Poor: p.Solves[estimate.Poor], Good: p.Solves[estimate.Good], Excellent: p.Solves[estimate.Excellent],
		}
	})
	return nil
}

// replayStages has a stage for each updater, and one for the baseline, whose ratings are not reported.
func (a *analysis) replayStages() []stage {
	models := append(estimate.Models(), estimate.SuccessRatio())
	a.figures.Models = make([]metrics.Model, len(models))
	stages := make([]stage, len(models))
	for i, model := range models {
		stages[i] = stage{"replay-" + model.Name, func(ctx context.Context) error {
			replayed, err := estimate.Replay(ctx, model, a.responses, a.settings.Models)
			if err != nil {
				return err
			}
			a.figures.Models[i] = describe(model.Name, replayed, i == len(models)-1)
			if i == 0 {
				a.ratedWeeks = taskWeeks(replayed.Weeks)
			}
			return nil
		}, []string{"responses"}}
	}
	return stages
}

func describe(name string, r *estimate.Replayed, baseline bool) metrics.Model {
	model := metrics.Model{
		Name: name, Baseline: baseline, LogLoss: r.LogLoss, RMSE: r.RMSE, AUC: r.AUC, Forecasts: r.Forecasts, Difficulty: r.Difficulty,
		Bins: table.Map(r.Bins, func(bin estimate.ForecastBin) metrics.ForecastBin { return metrics.ForecastBin(bin) }),
	}
	if !baseline {
		model.Ratings = slices.Concat(table.Map(r.Weeks, func(week estimate.Week) []float64 { return week.Difficulty })...)
		for _, week := range r.Weeks {
			model.Drift = append(model.Drift, metrics.Drift{Monday: week.Monday, Mean: week.Mean, SD: week.SD})
		}
	}
	return model
}

// taskWeeks is the same for every replay of a log.
func taskWeeks(weeks []estimate.Week) []metrics.TaskWeek {
	count := 0
	for _, week := range weeks {
		count += len(week.Tasks)
	}
	rows := make([]metrics.TaskWeek, 0, count)
	for _, week := range weeks {
		for _, task := range week.Tasks {
			rows = append(rows, metrics.TaskWeek{Task: int(task), Monday: week.Monday})
		}
	}
	return rows
}

func (a *analysis) compareModels(context.Context) error {
	models := a.figures.Models
	a.publish(
		a.source.Models(models, a.figures.Calibration), a.source.ModelCalibration(models),
		a.source.Ratings(a.ratedWeeks, models), a.source.Drift(models),
	)
	return nil
}
