package accuracy

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
)

// enough is the fewest responses of a task that is scored.
const enough = 30

// recovery is how well difficulties were found, as means over logs.
type recovery struct {
	r, rmse float64
	floor   float64 // the RMSE that sampling would leave if all else were known
	// The share of 95% intervals that hold the truth: as they stand, and with the mean error taken off.
	coverage, centredCoverage float64
	spread, passes            float64
}

func (r recovery) String() string {
	return fmt.Sprintf("r %.3f, centred RMSE %.3f (floor %.3f), coverage %.1f%% (centred %.1f%%), spread %.2f, %.0f passes",
		r.r, r.rmse, r.floor, 100*r.coverage, 100*r.centredCoverage, r.spread, r.passes)
}

func recoverOver(t *testing.T, logs uint64, draw func(seed uint64) (*estimate.Responses, []float64)) (mean recovery) {
	t.Helper()
	share := 1 / float64(logs)
	for seed := range logs {
		log, truth := draw(seed + 1)
		c := calibrate(t, log)
		found, truth, errors := scored(c, c.Difficulty), scored(c, truth), scored(c, c.DifficultySE)
		gaps := floats.SubTo(make([]float64, len(found)), found, truth)
		offset, rmse := stat.PopMeanStdDev(gaps, nil)
		mean.r += share * stat.Correlation(found, truth, nil)
		mean.rmse += share * rmse
		mean.floor += share * floats.Norm(scored(c, c.LocalSE), 2) / math.Sqrt(float64(len(gaps)))
		mean.coverage += share * covered(gaps, errors, 0)
		mean.centredCoverage += share * covered(gaps, errors, offset)
		mean.spread += share * c.AbilitySD
		mean.passes += share * float64(c.Passes)
	}
	t.Logf("%d logs: %v", logs, mean)
	return mean
}

// scored keeps the values of the tasks with enough responses.
func scored(c *estimate.Calibration, values []float64) (kept []float64) {
	for task, value := range values {
		if c.Responses[task] >= enough {
			kept = append(kept, value)
		}
	}
	return kept
}

func covered(gaps, errors []float64, offset float64) (share float64) {
	for i, gap := range gaps {
		if math.Abs(gap-offset) <= 1.96*errors[i] {
			share += 1 / float64(len(gaps))
		}
	}
	return share
}

func (r recovery) wantCoverage(t *testing.T) {
	t.Helper()
	if !(min(r.coverage, r.centredCoverage) >= 0.85 && max(r.coverage, r.centredCoverage) <= 0.99) {
		t.Error("the coverage is outside 85 to 99%")
	}
}

func simulated(selection string, attempts int) simulate.Options {
	options := simulate.DefaultOptions()
	options.Selection, options.Attempts = selection, attempts
	return options
}

func recoverSimulated(t *testing.T, logs uint64, options simulate.Options) recovery {
	t.Helper()
	return recoverOver(t, logs, func(seed uint64) (*estimate.Responses, []float64) {
		options.Seed = seed
		log, truth := generate(t, options)
		return responses(t, log), asMet(log, truth, options.Learning)
	})
}

// asMet is the difficulties as the manual defines them: less the mean of what students have learnt by their first tries.
func asMet(log *history.Log, truth *simulate.Truth, learning float64) []float64 {
	const halfLearnt = 20
	attempts, tries := log.Attempts.Values(), log.Attempts.Tries().Values()
	made, met := make([]float64, len(truth.Students)), make([]meetings, len(truth.Difficulty))
	for i, student := range attempts.Student {
		if tries[i]&history.FirstTry != 0 {
			met[attempts.Task[i]].add(learning * made[student] / (made[student] + halfLearnt))
		}
		made[student]++
	}
	return lessLearnt(truth.Difficulty, met)
}

// meetings sums the first tries at a task.
type meetings struct{ students, learnt float64 }

func (m *meetings) add(learnt float64) { m.students, m.learnt = m.students+1, m.learnt+learnt }

func lessLearnt(difficulty []float64, met []meetings) []float64 {
	lessened := slices.Clone(difficulty)
	for task, m := range met {
		lessened[task] -= m.learnt / max(m.students, 1)
	}
	return lessened
}

func (r recovery) want(t *testing.T, rmse float64) {
	t.Helper()
	if !(r.r >= 0.99 && r.rmse <= rmse) {
		t.Errorf("r is under 0.99, or the RMSE over %v", rmse)
	}
}

func (r recovery) wantFloor(t *testing.T) {
	t.Helper()
	if !(r.rmse <= 1.1*r.floor) {
		t.Error("the RMSE is over 1.1 times its floor")
	}
}

func TestRecoveryUnderTheTutor(t *testing.T) {
	got := recoverSimulated(t, seeds(10, 20), simulated(simulate.SelectTutor, 160_000))
	got.want(t, 0.15)
	got.wantCoverage(t)
}

func TestRecoveryUnderAdaptiveSelection(t *testing.T) {
	got := recoverSimulated(t, seeds(1, 5), simulated(simulate.SelectInformation, 1_000_000))
	got.want(t, 0.15)
	got.wantCoverage(t)
}

// Few students are sent to the easiest and hardest levels, so sampling alone leaves an RMSE near 0.15.
func TestRecoveryUnderAdaptiveSelectionFromWideLevels(t *testing.T) {
	options := simulated(simulate.SelectInformation, 1_000_000)
	options.Rise = 4.5
	got := recoverSimulated(t, seeds(1, 5), options)
	got.want(t, 1.1*got.floor)
	got.wantCoverage(t)
}

func TestRecoveryWhenStudentsLearn(t *testing.T) {
	for _, c := range []struct {
		options  simulate.Options
		learning float64
		logs     uint64
	}{
		{simulated(simulate.SelectTutor, 160_000), 0.2, seeds(10, 20)},
		{simulated(simulate.SelectTutor, 160_000), 1, seeds(10, 20)},
		{simulated(simulate.SelectRandom, 160_000), 1, seeds(4, 20)},
		{simulated(simulate.SelectInformation, 1_000_000), 1, seeds(1, 5)},
	} {
		t.Run(fmt.Sprint(c.options.Selection, " ", c.learning), func(t *testing.T) {
			c.options.Learning = c.learning
			got := recoverSimulated(t, c.logs, c.options)
			got.wantFloor(t)
			got.wantCoverage(t)
		})
	}
}

// With 20 responses a task, the ratings' feedback would have the spread read 1.43.
func TestRecoveryFromASparseAdaptiveBank(t *testing.T) {
	options := simulated(simulate.SelectInformation, 1_000_000)
	options.Tasks = 50_000
	got := recoverSimulated(t, seeds(1, 5), options)
	got.wantFloor(t)
	got.wantCoverage(t)
	if math.Abs(got.spread-1) > 0.06 {
		t.Error("the spread is further than 0.06 from 1")
	}
}

func TestAbilityIntervalsCoverTheTruth(t *testing.T) {
	log, truth := generate(t, simulated(simulate.SelectTutor, 160_000))
	c := calibrate(t, responses(t, log))
	gaps := slices.Clone(c.Ability)
	for student := range gaps {
		gaps[student] -= truth.Students[student].Ability
	}
	coverage := covered(gaps, c.AbilitySE, 0)
	t.Logf("coverage %.1f%%", 100*coverage)
	if coverage < 0.92 || coverage > 0.97 {
		t.Error("the coverage is outside 92 to 97%")
	}
}

func TestUpdatersRecoverSimulatedDifficulties(t *testing.T) {
	for _, options := range []simulate.Options{simulated(simulate.SelectTutor, 160_000), simulated(simulate.SelectInformation, 1_000_000)} {
		t.Run(options.Selection, func(t *testing.T) {
			generated, truth := generate(t, options)
			log := responses(t, generated)
			c := calibrate(t, log)
			for _, model := range estimate.Models() {
				replayed := must(estimate.Replay(t.Context(), model, log, estimate.DefaultSettings()))(t)
				r, least := stat.Correlation(scored(c, replayed.Difficulty), scored(c, truth.Difficulty), nil), 0.9
				t.Logf("%-22s r %.3f", model.Name, r)
				if model.Name == "maths-garden" {
					least = 0.85 // a rate that never decays keeps its noise
				}
				if model.Paired {
					least = map[string]float64{simulate.SelectTutor: 0.88, simulate.SelectInformation: 0.98}[options.Selection]
				}
				if !(r >= least) {
					t.Errorf("%s is under %v", model.Name, least)
				}
			}
		})
	}
}

func TestRefitAgreesWithAFreshCalibration(t *testing.T) {
	learning := simulated(simulate.SelectInformation, 160_000)
	learning.Tasks, learning.Learning = 1000, 1
	for _, options := range []simulate.Options{simulated(simulate.SelectTutor, 160_000), simulated(simulate.SelectInformation, 160_000), learning} {
		generated, _ := generate(t, options)
		selection := fmt.Sprint(options.Selection, ", learning ", options.Learning)
		last := generated.Attempts.Calendar.LastDay
		log := responses(t, generated)
		earlier := must(estimate.NewResponses(estimate.ColumnsOf(generated.Select(history.Period{Until: new(last - 7)}, nil))))(t)
		refit, fresh := must(calibrate(t, log).Refit(t.Context(), earlier))(t), calibrate(t, earlier)
		var gap, errorGap float64
		for task, standardError := range fresh.DifficultySE {
			if fresh.Responses[task] >= enough {
				gap = max(gap, math.Abs(refit.Difficulty[task]-fresh.Difficulty[task])/standardError)
				errorGap = max(errorGap, math.Abs(refit.DifficultySE[task]/standardError-1))
			}
		}
		t.Logf("%s: %d passes against %d; within %.2f errors, and the errors within %.0f%%", selection, refit.Passes, fresh.Passes, gap, 100*errorGap)
		if !(gap < 0.2 && errorGap < 0.2 && refit.Passes < fresh.Passes) {
			t.Errorf("%s: the refit is far off, or no faster", selection)
		}
	}
}
