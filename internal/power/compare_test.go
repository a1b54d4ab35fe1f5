package power

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// coverage counts the 95% intervals that hold the truth.
type coverage struct{ held, all, bias float64 }

func (c *coverage) add(estimate, standardError, truth float64) {
	if math.IsNaN(estimate) {
		return
	}
	c.all++
	c.bias += estimate - truth
	if math.Abs(estimate-truth) <= 1.96*standardError {
		c.held++
	}
}

// check holds the full study to 92 to 98%. The short one has too few intervals for that, and gets two standard errors more.
func (c coverage) check(t *testing.T, what string) {
	t.Helper()
	share, slack := c.held/c.all, 0.0
	if !*full {
		slack = 2 * math.Sqrt(0.95*0.05/c.all)
	}
	t.Logf("%-32s %.1f%% of %.0f, mean error %+.3f", what, 100*share, c.all, c.bias/c.all)
	if !(share >= 0.92-slack && share <= 0.98+slack) {
		t.Errorf("%s: want 92 to 98%%", what)
	}
}

// coverages has one for each measure.
type coverages struct{ success, time, leaving coverage }

func (c *coverages) add(r table.Row, effect float64) {
	c.success.add(r.Float(schema.Effect), r.Float(schema.EffectSE), effect)
	c.time.add(math.Log(r.Float(schema.TimeRatio)), math.Log(r.Float(schema.TimeRatioHigh)/r.Float(schema.TimeRatio))/1.96, 0)
	c.leaving.add(r.Float(schema.LeavingEffect), r.Float(schema.LeavingEffectSE), 0)
}

func (c *coverages) check(t *testing.T, what string) {
	t.Helper()
	c.success.check(t, what+", success")
	c.time.check(t, what+", time")
	c.leaving.check(t, what+", leaving")
}

var conditions = []design{
	{name: "tutor", change: func(*simulate.Options) {}},
	{name: "adaptive", change: func(o *simulate.Options) { o.Selection = simulate.SelectInformation }},
	{name: "classes", change: func(o *simulate.Options) { o.Classes = 0.8 }},
	{name: "drift", change: func(o *simulate.Options) { o.Drift = 1.5 }},
}

const halfway = 42 // days into a simulated log

// declared returns the rows of changes that are declared halfway through, for some tasks.
func declared(t *testing.T, log *history.Log, tasks []int) (rows []table.Row) {
	settings := metrics.DefaultSettings()
	for _, task := range tasks {
		date := metrics.DateOf((log.Attempts.Calendar.FirstDay + halfway).ToTime())
		settings.Changes = append(settings.Changes, metrics.Change{Task: metrics.Label(log.Catalogue.Tasks[task].ID), Date: date})
	}
	for _, row := range schema.ChangesTable.In(must(metrics.Tables(t.Context(), log, settings, nil))).All() {
		if schema.Source.At(row) == schema.Declared {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestIntervalsOfChangesWithoutEffectHoldZero(t *testing.T) {
	for _, d := range conditions {
		var c coverages
		for seed := 1; seed <= logs(); seed++ {
			log, _ := simulated(t, seed, func(o *simulate.Options) { o.Attempts = 50_000; d.change(o) })
			var tasks []int
			for task := seed % 3; task < len(log.Catalogue.Tasks); task += 3 {
				tasks = append(tasks, task)
			}
			for _, row := range declared(t, log, tasks) {
				c.add(row, 0)
			}
		}
		c.check(t, d.name)
	}
}

// The tasks of a level are nearly alike here, so the one that looks worst is mostly the unluckiest.
func TestEditsOfTheWorstLookingTasksDoNotSeemToHelp(t *testing.T) {
	var c coverage
	for seed := 1; seed <= 2*logs(); seed++ {
		log, _ := simulated(t, seed, func(o *simulate.Options) { o.Attempts, o.Spread, o.Selection = 30_000, 0.15, simulate.SelectRandom })
		before := log.Select(history.Period{Until: new(log.Attempts.Calendar.FirstDay + halfway - 1)}, nil)
		success := schema.FirstTryRatio.In(schema.TasksTable.In(must(metrics.Tables(t.Context(), before, metrics.DefaultSettings(), nil))))
		byLevel := make([][]int, len(log.Catalogue.Levels))
		for i, task := range log.Catalogue.Tasks {
			byLevel[task.Level] = append(byLevel[task.Level], i)
		}
		worst := table.Map(byLevel, func(tasks []int) int {
			return slices.MinFunc(tasks, func(a, b int) int { return cmp.Compare(success.At(a), success.At(b)) })
		})
		for _, row := range declared(t, log, worst) {
			c.add(row.Float(schema.Effect), row.Float(schema.EffectSE), 0)
		}
	}
	c.check(t, "looked bad")
}

func TestAOneLogitEditIsFoundWithTwoHundredStudentsASide(t *testing.T) {
	var hits, all, students int
	for seed := 1; seed <= 2*logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) {
			o.Attempts, o.Selection, o.Edits = 35_000, simulate.SelectRandom, []float64{1, -1, 1, -1}
		})
		for i, edit := range truth.Faults {
			for _, row := range declared(t, log, []int{edit.Task}) {
				all, students = all+1, students+schema.BeforeStudents.At(row)+schema.AfterStudents.At(row)
				if schema.HelpVerdict.At(row) == []schema.ChangeVerdict{schema.Easier, schema.Harder}[i%2] {
					hits++
				}
			}
		}
	}
	t.Logf("%d of %d found, with %d students a side", hits, all, students/all/2)
	if least := map[bool]float64{true: 0.9, false: 0.8}[*full]; float64(hits) < least*float64(all) || students/all/2 > 205 {
		t.Error("too few")
	}
}

func TestIntervalsOfArmsWithoutEffectHoldZero(t *testing.T) {
	for _, d := range append(slices.Clone(conditions), design{name: "within", change: func(o *simulate.Options) { o.Arms = simulate.ArmsByAttempt }}) {
		var c coverages
		for seed := 1; seed <= 3*logs(); seed++ {
			log, _ := simulated(t, seed, func(o *simulate.Options) {
				o.Attempts, o.Students, o.Groups, o.Arms = 25_000, 2500, 4, simulate.ArmsByStudent
				d.change(o)
			})
			for _, row := range schema.GroupEffectsTable.In(must(metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil))).All() {
				c.add(row, 0)
			}
		}
		c.check(t, "arms, "+d.name)
	}
}

func TestAnArmsEffectIsRecoveredBetweenAndWithinStudents(t *testing.T) {
	for arms, basis := range map[string]schema.Basis{simulate.ArmsByStudent: schema.BetweenStudents, simulate.ArmsByAttempt: schema.WithinStudents} {
		log, _ := simulated(t, 1, func(o *simulate.Options) {
			o.Groups, o.Arms, o.ArmEffect, o.Classes, o.Selection = 2, arms, 1.1, 0, simulate.SelectInformation
		})
		settings := metrics.DefaultSettings()
		settings.ReferenceGroup = "east"
		tables := must(metrics.Tables(t.Context(), log, settings, nil))
		row := schema.GroupEffectsTable.In(tables).Row(0)
		t.Logf("%s: %.3f ± %.3f", basis, row.Float(schema.Effect), row.Float(schema.EffectSE))
		if schema.ComparedHow.At(row) != basis || !(math.Abs(row.Float(schema.Effect)-1.1) < 0.1) || slices.Contains(schema.FindingsTable.In(tables).Of(schema.Kind).Texts(), "unfair") {
			t.Errorf("%s: want 1.1 logits and no unfair task", basis)
		}
	}
}

func TestOnlyPlantedTasksAreUnfair(t *testing.T) {
	var hits, strays int
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) { o.Groups, o.Faults = 2, []string{simulate.Unfair} })
		classes, _ := simulated(t, seed, func(o *simulate.Options) { o.Groups, o.Classes = 500, 0.8 })
		for _, f := range open(t, log) {
			if planted(f, truth, log) {
				hits++
			} else if f.kind == simulate.Unfair {
				strays++
			}
		}
		unfair, _ := countKind(open(t, classes), simulate.Unfair)
		strays += unfair
	}
	t.Logf("%d of %d found, and %d others in twice as many logs", hits, logs(), strays)
	if 4*hits < 3*logs() || 4*strays > logs() {
		t.Error("want three in four found, and hardly any other")
	}
}
