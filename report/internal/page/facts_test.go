package page

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// bare keeps only who solved what.
func bare(log *history.Log) *history.Log {
	v := log.Attempts.Values()
	log.Attempts = history.NewAttempts(history.Values{Student: v.Student, Task: v.Task, Solved: v.Solved})
	log.Catalogue, log.HasClock, log.Dictionaries = testlog.Tasks(len(log.Catalogue.Tasks)), false, nil
	return log
}

func TestThePageSpeaksOnlyOfWhatTheLogHolds(t *testing.T) {
	terms := []string{"This week", "Medians are", "newcomers", "Tests of levels", "a week earlier", "Mastery of a phase"}
	full := parseHTML(t, written(t, reportOn(t, simulated(t, 3000, 18))))
	full.one(t, "#methods").mustSay(t, terms...)
	full.one(t, "#data").mustSay(t, "Times lost")

	report := reportWith(t, bare(simulated(t, 3000, 18)), metrics.DefaultSettings())
	*report.Tables.Get("findings") = *findingsTable()
	root := checkSound(t, written(t, report))
	root.one(t, "#methods").mustNotSay(t, append(terms, "counts once")...)
	root.one(t, "#data").mustSay(t, "no attempt was read twice")
	root.one(t, "#data").mustNotSay(t, "Times lost")
	root.one(t, "#findings").mustSay(t, "tested for being much harder than their peers or no easier for strong students", "Without levels", "Without dates, neither")
}

func TestNoFindingIsNewWithoutDates(t *testing.T) {
	report := reportOn(t, bare(simulated(t, 500, 5)))
	*report.Tables.Get("findings") = *findingsTable("uneven-phase - new")
	if open := newSource(report).findings.Open; len(open) != 1 || open[0].New || open[0].Findings[0].New {
		t.Errorf("got %+v", open)
	}
}

func TestAChartCountsTheDotsThatItDraws(t *testing.T) {
	s := newSource(reportOn(t, withTimes(t, []float32{1, 2}, []float32{float32(math.NaN())}, []float32{4})))
	f := s.tasks.dotsFigure("", "", s.tasks.scatter(schema.MedianTime, medianTimeAxis, schema.SuccessRatio, chart.Axis{}, schema.Attempts))
	if !strings.Contains(f.Hint, "2 of 3 tasks") {
		t.Errorf("the hint is %q", f.Hint)
	}
}

func TestALowReliabilityIsWarnedOf(t *testing.T) {
	sparse := parseHTML(t, written(t, reportOn(t, simulated(t, 1000, 600))))
	sparse.one(t, "#scale").mustSay(t, "spread between tasks is error")
	sparse.one(t, "#week").mustSay(t, "their order owes much to chance")
	dense := parseHTML(t, written(t, reportOn(t, simulated(t, 3000, 18))))
	dense.one(t, "#scale").mustNotSay(t, "spread between tasks is error")
	dense.one(t, "#week").mustNotSay(t, "their order owes much to chance")
	dense.one(t, "#models").mustSay(t, "forecasts best", "That of prowise is flat by construction", "success-ratio", "The baseline: the task's success")
}

func TestTheConclusionOnTheModels(t *testing.T) {
	for want, figures := range map[string][]float64{
		"b forecasts best, with a log loss 20% below the baseline's.": {0.1, 0.2, 0.91, 0.9},
		"but the ratings of a are closest":                            {0.1, 0.2, 0.9, 0.5},
		"No model forecasts this log clearly better":                  {0.001, -0.2, 0.9, 0.5},
	} {
		models := schema.ModelsTable.New(schema.Model.With([]string{"a", "b"}), schema.LogLossGain.With(figures[:2]), schema.DifficultyAgreement.With(figures[2:]))
		if got := conclusion(models); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReturningCurveNeedsEnoughStudents(t *testing.T) {
	f := returningFigure(schema.ReturningTable.New(schema.Cohort.With([]string{"all", "all", "few"}), schema.WeeksSinceStart.With([]int{1, 2, 1}),
		schema.Students.With([]int{50, 40, 2}), schema.RetainedRatio.With([]float64{0.3, 0.2, 1})))
	if names := table.Map(f.Legend, func(key chart.Key) string { return key.Name }); !slices.Equal(names, []string{"all"}) {
		t.Errorf("the lines are %v", names)
	}
}

func TestATermIsNotCalledTheWholeHistory(t *testing.T) {
	log := simulated(t, 3000, 18)
	term := log.Within(history.Scope{From: new(log.Attempts.Calendar.LastDay - 20)})
	root := parseHTML(t, written(t, reportOn(t, term)))
	root.one(t, "#activity").mustSay(t, "The whole period")
	root.one(t, "#tasks").mustNotSay(t, "all time")
	root.one(t, "#progress").mustSay(t, "can outnumber the period's students")
}

func TestALogSortedByOutcomeHasNoBestModel(t *testing.T) {
	log := bare(simulated(t, 3000, 18))
	parseHTML(t, written(t, reportOn(t, log))).one(t, "#models").mustSay(t, "best forecasts")
	values := log.Attempts.Values()
	values.Solved = slices.Sorted(slices.Values(values.Solved))
	log.Attempts = history.NewAttempts(values)
	section := parseHTML(t, written(t, reportOn(t, log))).one(t, "#models")
	section.mustSay(t, "seem to be sorted by outcome")
	section.mustNotSay(t, "best forecasts", "forecasts best")
}

func TestTheOverviewCountsTheConceptsThatAreLearnt(t *testing.T) {
	view := week(newSource(reportOn(t, simulated(t, 500, 5))))
	view.Concepts = conceptCounts{All: 6, Judged: 6, Learnt: 4, NotLearnt: 1}
	var section strings.Builder
	if err := parsed().ExecuteTemplate(&section, "week.html", view); err != nil {
		t.Fatal(err)
	}
	parseHTML(t, section.String()).mustSay(t, "Success clearly rises with practice in 4 of 6 concepts", "In 1, practice brings little")
}
