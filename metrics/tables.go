// Package metrics turns a log into the report's tables: counts, medians, the models' estimates, the findings and the
// requirements. It does no I/O and needs no cgo.
package metrics

import (
	"context"
	"slices"
	"sync"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/shortlist"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/metrics/internal/groups"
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
	return f.tables(ctx, timer)
}

// tables lists what makes each table. The order in which they are shown is the schema's.
func (f *figures) tables(ctx context.Context, timer StepTimer) (table.Set, error) {
	tasks := sync.OnceValue(f.tasksTable)
	makers := []struct {
		step string
		make func() table.Set
	}{
		{"featured", func() table.Set {
			return append(f.featuredTables(shortlist.Of(tasks()).Named(tasks(), schema.RequirementTasksTable.In(f.requirements))), f.requirements...)
		}},
		{"group-effects", func() table.Set { return table.Set{f.groupEffectsTable(), f.taskGroupsTable()} }},
		{"groups", func() table.Set { return table.Set{f.groupsTable(), f.againstEveryoneTable()} }},
		{"week", func() table.Set {
			week := f.allTime.measureWeek(f.log.Scope.From)
			return table.Set{week.table(), f.summaryTable(week)}
		}},
		{"levels", func() table.Set {
			visits := f.allTime.measureReach(f.log.Period)
			return table.Set{f.levelsTable(visits), f.phasesTable(visits)}
		}},
		{"changes", func() table.Set { return table.Set{f.changesTable()} }},
		{"concepts", func() table.Set { return table.Set{f.conceptsTable(), f.learningCurvesTable()} }},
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
	sets, steps := make([]table.Set, len(makers)), make([]step, len(makers))
	for i, maker := range makers {
		steps[i] = into(&sets[i], maker.step, func(context.Context) (table.Set, error) { return maker.make(), nil })
	}
	if err := together(ctx, timer, steps...); err != nil {
		return nil, err
	}
	tables := slices.Concat(sets...)
	schema.Sort(tables)
	return tables, nil
}
