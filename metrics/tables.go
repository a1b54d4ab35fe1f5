// Package metrics turns a log into the report's tables: counts, medians, the models' estimates, the findings and the
// requirements. It does no I/O and needs no cgo.
package metrics

import (
	"context"
	"slices"
	"sync"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/metrics/internal/requirements"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Tables computes every table of the report from a history, or from a selection of it. The timer may be nil.
func Tables(ctx context.Context, log *history.Log, settings Settings, timer StepTimer) (table.Set, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	if complaint := groups.CheckReference(log, string(settings.ReferenceGroup)); complaint != "" {
		return nil, Mistake(complaint)
	}
	settings.Changes = slices.Concat(settings.Changes, table.Map(findings.Fixes(settings.Findings.Notes, log.Catalogue.Tasks), changeOf))
	f, err := newFigures(ctx, log, settings, timer)
	if err != nil {
		return nil, err
	}
	// This index and the models' own are as large as a column each, so it is made once newFigures has let go of theirs.
	var byStudent grouping.Groups
	err = together(ctx, timer, into(&byStudent, "by-student", f.allTime.rowsByStudent))
	if err != nil {
		return nil, err
	}
	return f.tables(ctx, byStudent, settings.Requirements, timer)
}

func (s *source) rowsByStudent(context.Context) (grouping.Groups, error) {
	return grouping.Rows(s.log.Students.Len(), s.attempts.Student), nil
}

// tables lists what makes each table. The order in which they are shown is the schema's. byStudent is of all time.
func (f *figures) tables(ctx context.Context, byStudent grouping.Groups, settings RequirementSettings, timer StepTimer) (table.Set, error) {
	tasks := sync.OnceValue(f.tasksTable)
	makers := []struct {
		step string
		make func() table.Set
	}{
		{"group-effects", func() table.Set { return table.Set{f.groupEffectsTable(), f.taskGroupsTable()} }},
		{"week", func() table.Set {
			week := f.allTime.measureWeek(byStudent, f.log.Scope.From)
			return table.Set{week.table(), f.summaryTable(week)}
		}},
		{"levels", func() table.Set {
			visits := f.allTime.measureReach(byStudent, f.log.Period)
			return table.Set{f.levelsTable(visits), f.phasesTable(visits)}
		}},
		{"changes", func() table.Set { return table.Set{f.changesTable()} }},
		{"concepts", func() table.Set { return table.Set{f.conceptsTable(), f.learningCurvesTable()} }},
		{"groups", func() table.Set { return table.Set{f.groupsTable(), f.againstEveryoneTable()} }},
		{"students", func() table.Set {
			return table.Set{f.studentsTable(), f.wrightTable(), f.returningTable(), f.funnelTable()}
		}},
		{"models", func() table.Set {
			return table.Set{f.modelsTable(), f.modelCalibrationTable(), f.ratingsTable(), f.driftTable()}
		}},
		{"tasks", func() table.Set {
			return table.Set{tasks(), f.answersTable(), f.taskWeeksTable(), f.times.table(), f.findings.Table, f.findings.Notes}
		}},
		{"activity", func() table.Set { return table.Set{f.dailyTable(), f.weeklyTable(), f.hoursTable()} }},
		{"files", func() table.Set { return table.Set{f.filesTable(), f.rejectedTable()} }},
	}
	sets := make([]table.Set, 1+len(makers))
	// The featured tasks wait for the requirements, which name some of them.
	steps := []step{into(&sets[0], "requirements+featured", func(ctx context.Context) (table.Set, error) {
		set, err := requirements.Measure(ctx, requirements.Input{
			Log: f.allTime.log, Calendar: f.Calendar, ByStudent: byStudent, TimeCap: f.settings.TimeCapSeconds,
			Ability: f.calibration.Ability, GoodTime: table.Map(f.times.median, estimate.GoodTime),
		}, settings)
		if err != nil {
			return nil, err
		}
		return append(set, f.featuredTables(shortlist.Of(tasks()).Named(tasks(), schema.RequirementTasksTable.In(set)))...), nil
	})}
	for i, maker := range makers {
		steps = append(steps, into(&sets[1+i], maker.step, func(context.Context) (table.Set, error) { return maker.make(), nil }))
	}
	if err := together(ctx, timer, steps...); err != nil {
		return nil, err
	}
	tables := slices.Concat(sets...)
	schema.Sort(tables)
	return tables, nil
}
