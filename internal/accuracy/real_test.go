package accuracy

import (
	"math"
	"slices"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/testutil"
	"example.com/pipeline/table"
)

func TestForecastsOnRealLogs(t *testing.T) {
	for _, c := range []struct {
		path   string
		target float64 // for the best model, besides beating the baseline
	}{
		{"robomission/exports", 0.310},
		{"other/stepik.zip", 0.545},
		{"other/datashop-student-step.txt", math.Ln2},
		{"other/pisa2018.csv", math.Ln2},
		{"other/lsat.csv", math.Ln2},
		{"other/algebra05.tsv.gz", math.Ln2},
		{"other/spanish.tsv.gz", math.Ln2},
		{"other/assistments17.tsv.gz", math.Ln2},
	} {
		t.Run(c.path, func(t *testing.T) {
			log := responses(t, read(t, c.path, ingest.DefaultSettings()))
			loss := func(model estimate.Model) float64 {
				r := must(estimate.Replay(t.Context(), model, log, estimate.DefaultSettings()))(t)
				t.Logf("%-22s log loss %.3f, AUC %.3f", model.Name, r.LogLoss, r.AUC)
				return r.LogLoss
			}
			baseline, losses := loss(estimate.SuccessRatio()), table.Map(estimate.Models(), loss)
			if best := slices.Min(losses); !(best <= c.target && best < baseline) {
				t.Errorf("the best log loss is %.4f; the target is %.3f and the baseline %.4f", best, c.target, baseline)
			}
			t.Logf("calibrated in %d passes", calibrate(t, log).Passes)
		})
	}
}

func TestConceptsImproveTheForecastsOnRealLogs(t *testing.T) {
	for path, leastAUC := range map[string]float64{
		"other/algebra05.tsv.gz": 0.815, "other/spanish.tsv.gz": 0.85,
		"other/assistments17.tsv.gz": 0, "other/datashop-student-step.txt": 0, "robomission/exports": 0,
	} {
		t.Run(path, func(t *testing.T) {
			columns := estimate.ColumnsOf(read(t, path, ingest.DefaultSettings()))
			score := func() estimate.Scores {
				return must(estimate.Replay(t.Context(), estimate.RecentForm(), must(estimate.NewResponses(columns))(t), estimate.DefaultSettings()))(t).Scores
			}
			with := score()
			columns.Concepts = nil
			without := score()
			t.Logf("log loss %.3f, AUC %.3f; without concepts %.3f, %.3f", with.LogLoss, with.AUC, without.LogLoss, without.AUC)
			if !(with.AUC >= max(leastAUC, without.AUC) && with.LogLoss < without.LogLoss) {
				t.Errorf("concepts should improve both, and the AUC reach %.3f", leastAUC)
			}
		})
	}
}

// The published updaters diverge on this log: in weekly batches, and on its retries.
func TestStepikNeverRunsToTheBounds(t *testing.T) {
	log, settings := responses(t, read(t, "other/stepik.zip", ingest.DefaultSettings())), estimate.DefaultSettings()
	for _, settings.Batch = range []estimate.Batch{estimate.BatchAttempt, estimate.BatchDay, estimate.BatchWeek} {
		for _, model := range estimate.Models() {
			r := must(estimate.Replay(t.Context(), model, log, settings))(t)
			widest := max(slices.Max(r.Difficulty), -slices.Min(r.Difficulty))
			t.Logf("%-22s by %-7s log loss %.3f, largest |b| %.1f", model.Name, settings.Batch, r.LogLoss, widest)
			if !(widest < 7 && r.LogLoss < math.Ln2) {
				t.Errorf("%s by %s has run away", model.Name, settings.Batch)
			}
		}
	}
}

func TestTutorOnRoboMission(t *testing.T) {
	settings := ingest.DefaultSettings()
	settings.Catalogue = testutil.Shared(t, "data/robomission/catalogue-2018-10")
	log := read(t, "robomission/exports", settings)
	tasks := log.Catalogue.Tasks
	tutor := must(estimate.NewTutor(estimate.Curriculum{
		TaskPhase:  table.Map(tasks, func(task history.Task) int32 { return int32(task.Phase) }),
		PhaseLevel: table.Map(log.Catalogue.Phases, func(phase history.Phase) int32 { return int32(phase.Level) }),
		Retired:    table.Map(tasks, func(task history.Task) bool { return task.Retired }),
		MedianTime: medianTimes(log),
	}))(t)
	m := must(tutor.Replay(t.Context(), responses(t, log), log.Students, estimate.DefaultSettings()))(t)

	placed := make([]int, len(m.Phases))
	for student, next := range m.NextTask {
		if next == estimate.None {
			continue
		}
		placed[m.Phase[student]]++
		if tasks[next].Retired || tasks[next].Phase != int(m.Phase[student]) {
			t.Errorf("a student in phase %d is sent to %+v", m.Phase[student], tasks[next])
		}
	}
	attempts := log.Attempts.Values()
	for i, student := range attempts.Student {
		if attempts.Solved[i] == 1 && attempts.Task[i] == m.NextTask[student] {
			t.Errorf("a student is sent to task %s, which they have solved", tasks[attempts.Task[i]].ID)
		}
	}
	left := log.Students.Len()
	for phase, counts := range m.Phases {
		if counts.Reached != left || counts.Followed > counts.Guided {
			t.Errorf("phase %d: %+v, but %d students were not placed before it", phase, counts, left)
		}
		left -= placed[phase]
	}
}

func medianTimes(log *history.Log) []float64 {
	times, attempts := make([][]float64, len(log.Catalogue.Tasks)), log.Attempts.Values()
	for i, task := range attempts.Task {
		if attempts.Solved[i] == 1 {
			times[task] = append(times[task], float64(attempts.Time[i]))
		}
	}
	return table.Map(times, func(times []float64) float64 {
		if slices.Sort(times); len(times) == 0 {
			return math.NaN()
		}
		return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	})
}
