package analysis

import (
	"context"

	"example.com/pipeline/metrics/grouping"
	"example.com/pipeline/metrics/requirements"
)

func (a *analysis) measureTimes(ctx context.Context) (err error) {
	if a.figures.Times, err = a.source.Times(ctx); err != nil {
		return err
	}
	a.publish(a.figures.Times.Histogram(), a.source.Hours(), a.source.Files(), a.source.Rejected())
	return nil
}

func (a *analysis) count(ctx context.Context) error {
	counts, err := a.source.Count(ctx, a.responses.Tries())
	if err != nil {
		return err
	}
	a.figures.Counts = counts
	a.publish(counts.Daily(), counts.Weekly(), counts.Returning(), counts.Funnel(), counts.TaskWeeks())
	return nil
}

func (a *analysis) listStudents(context.Context) error {
	a.publish(a.figures.Students(a.figures.Calibration, a.figures.Mastery), a.source.Wright(a.figures.Calibration))
	return nil
}

func (a *analysis) groupByStudent(context.Context) error {
	a.responses = nil // its last use is over
	a.byStudent = grouping.Rows(a.log.Students.Len(), a.log.Attempts.Values().Student)
	return nil
}

func (a *analysis) measureWeek(context.Context) error {
	a.week = a.figures.Week(a.byStudent)
	a.publish(a.week.Table())
	return nil
}

func (a *analysis) measureLevels(context.Context) error {
	reach := a.source.Reach(a.byStudent)
	a.publish(a.figures.Levels(reach), a.figures.Phases(reach))
	return nil
}

func (a *analysis) measureRequirements(ctx context.Context) error {
	tables, err := requirements.Measure(ctx, requirements.Input{
		Log: a.log, ByStudent: a.byStudent, TimeCap: a.settings.Metrics.TimeCapSeconds,
		Ability: a.calibration.Ability, GoodTime: a.figures.Mastery.GoodTime,
	}, a.settings.Requirements)
	a.publish(tables...)
	return err
}

func (a *analysis) breakDownGroups(context.Context) error {
	a.publish(a.source.Groups(a.figures.Calibration))
	return nil
}

func (a *analysis) featureTasks(context.Context) error {
	a.publish(a.figures.Featured()...)
	return nil
}

func (a *analysis) sumUp(context.Context) error {
	a.publish(a.figures.Tasks(), a.figures.Summary(a.week))
	return nil
}
