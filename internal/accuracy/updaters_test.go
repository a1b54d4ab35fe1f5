package accuracy

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
)

func TestProwiseOnOtherDesigns(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		name  string
		draw  func(*testing.T, uint64) (*estimate.Responses, []float64)
		least float64
	}{
		{"tutor, speed unrelated to ability", tutored{spread: 1, leaving: [2]float64{0.1, 0.02}}.draw, 0.88},
		{"tutor, the able are quick", tutored{spread: 1, haste: 0.3, leaving: [2]float64{0.1, 0.02}}.draw, 0.88},
		{"adaptive, records of 45", adaptive{meanLength: 45}.draw, 0.98},
	} {
		var r float64
		logs := seeds(3, 20)
		for seed := range logs {
			log, truth := c.draw(t, seed+1)
			got := must(estimate.Replay(t.Context(), estimate.Prowise(), log, estimate.DefaultSettings()))(t)
			var rated, known []float64
			var sum float64
			for task, count := range got.TaskCount {
				if count >= enough {
					rated, known = append(rated, got.Difficulty[task]), append(known, truth[task])
				}
				if count > 0 {
					sum += got.Difficulty[task]
				}
			}
			if r += stat.Correlation(rated, known, nil) / float64(logs); math.Abs(sum) > 1e-8 {
				t.Errorf("%s: the difficulties sum to %g", c.name, sum)
			}
		}
		if t.Logf("%s: r %.3f", c.name, r); !(r >= c.least) {
			t.Errorf("%s: r is under %v", c.name, c.least)
		}
	}
}

func TestExpectedTimedScoreMatchesItsIntegral(t *testing.T) {
	want := readOracle(t, "timed-expected-score.csv")
	leads := want.numbers(t, "theta_minus_b")
	gap := widestGap(want.numbers(t, "expected_score"), func(row int32) float64 { return estimate.ExpectedTimedScore(leads[row]) })
	if t.Logf("within %.0e", gap); !(gap <= 1e-10) {
		t.Error("further than 1e-10 from the integral")
	}
}

const deadline = 20

// timedAnswer draws from the timed rule's model, in which a score s from −1 to 1 has a density in proportion to e^(s × lead).
func (c *classroom) timedAnswer(lead float64) (solved uint8, seconds float32) {
	score := math.Log1p(c.Float64()*math.Expm1(2*lead))/lead - 1
	if score > 0 {
		solved = 1
	}
	return solved, float32(deadline * (1 - math.Abs(score)))
}

// answersNeeded gives 2,000 students one of 200 tasks each, round after round, until the abilities' error is down to 0.4 logits.
func answersNeeded(model estimate.Model, settings estimate.Settings, seed uint64) float64 {
	const students, tasks, wanted, mostRounds = 2000, 200, 0.4, 300
	flat := func(int) float64 { return 0 }
	c, abilities := newClassroom(seed, habits{}, tasks, flat, 1), newClassroom(^seed, habits{}, students, flat, 1).difficulty
	updater, rated := model.New(students, tasks, settings), make([]float64, students)
	for round := 1.0; round < mostRounds; round++ {
		var a estimate.Attempts
		for student, ability := range abilities {
			task := c.IntN(tasks)
			solved, seconds := c.timedAnswer(ability - c.difficulty[task])
			a.Student, a.Task, a.Solved, a.Time = append(a.Student, int32(student)), append(a.Task, int32(task)), append(a.Solved, solved), append(a.Time, seconds)
		}
		updater.Update(a, 1, nil)
		for student := range rated {
			rated[student] = updater.Ability(int32(student))
		}
		if floats.Sub(rated, abilities); stat.PopStdDev(rated, nil) <= wanted {
			return round
		}
	}
	return mostRounds
}

func TestTheTimedRuleNeedsFewerAnswers(t *testing.T) {
	settings := estimate.DefaultSettings()
	settings.DeadlineSeconds = deadline
	needed := func(model estimate.Model) (mean float64) {
		for seed := range seeds(1, 10) {
			mean += answersNeeded(model, settings, seed+1) / float64(seeds(1, 10))
		}
		return mean
	}
	compare := func(rates string, timed, untimed float64) {
		if t.Logf("at %s rates: %.1f answers timed, %.1f untimed", rates, timed, untimed); !(timed < 0.85*untimed) {
			t.Error("the timed rule saves under 15%")
		}
	}
	compare("the default", needed(estimate.MathsGardenTimed()), needed(estimate.MathsGardenAdaptive()))

	// The saving must be the rule's, and not that of a luckier rate.
	timed, untimed := math.Inf(1), math.Inf(1)
	for _, rate := range []float64{0.75, 1, 1.5} {
		for _, decay := range []float64{0.1, 0.2, 0.3} {
			settings.MathsGardenTimed = estimate.Rates{StudentRate: rate, TaskRate: rate, Decay: decay, Bound: 8}
			settings.MathsGardenAdaptive = settings.MathsGardenTimed
			timed, untimed = min(timed, needed(estimate.MathsGardenTimed())), min(untimed, needed(estimate.MathsGardenAdaptive()))
		}
	}
	compare("each one's best", timed, untimed)
}
