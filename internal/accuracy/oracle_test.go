package accuracy

import (
	"math"
	"slices"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
)

func TestOneStepMatchesMeow(t *testing.T) {
	students, tasks, given := readOracle(t, "step-students.csv"), readOracle(t, "step-tasks.csv"), readOracle(t, "step-responses.csv")
	var attempts estimate.Attempts
	student, task := given.numbers(t, "id"), given.numbers(t, "item")
	for i, solved := range given.numbers(t, "resp") {
		attempts.Student = append(attempts.Student, int32(student[i])-1)
		attempts.Task = append(attempts.Task, int32(task[i])-1)
		attempts.Solved = append(attempts.Solved, uint8(solved))
	}
	settings := estimate.DefaultSettings()
	settings.MathsGarden = estimate.Rates{StudentRate: 0.1, TaskRate: 0.05, Bound: 8}
	settings.MathsGardenAdaptive = estimate.Rates{StudentRate: 0.1, TaskRate: 0.1, Decay: 0.05, Bound: 4}
	settings.Prowise = settings.MathsGarden

	for column, model := range map[string]estimate.Model{
		"maths_garden": estimate.MathsGarden(), "adaptive": estimate.MathsGardenAdaptive(), "prowise": estimate.Prowise(),
	} {
		updater := model.New(len(students)-1, len(tasks)-1, settings)
		updater.SetRatings(students.numbers(t, "before"), tasks.numbers(t, "before"))
		updater.Update(attempts, attempts.Len(), nil)
		gap := max(widestGap(students.numbers(t, column), updater.Ability), widestGap(tasks.numbers(t, column), updater.Difficulty))
		t.Logf("%s: within %.0e of meow", model.Name, gap)
		if !(gap <= 1e-12) {
			t.Errorf("%s is %g from meow", model.Name, gap)
		}
	}
}

func widestGap(want []float64, got func(int32) float64) (gap float64) {
	for i, value := range want {
		gap = max(gap, math.Abs(got(int32(i))-value))
	}
	return gap
}

func TestCalibrationMatchesLme4(t *testing.T) {
	for _, name := range []string{"lsat", "pisa2018"} {
		t.Run(name, func(t *testing.T) {
			want, log := readOracle(t, name+"-rasch.csv"), read(t, "other/"+name+".csv", ingest.DefaultSettings())
			c, ids := calibrate(t, responses(t, log)), want.texts("item")
			gap := widestGap(want.numbers(t, "mml_logit"), func(row int32) float64 {
				return c.Difficulty[slices.IndexFunc(log.Catalogue.Tasks, func(task history.Task) bool { return task.ID == ids[row] })]
			})
			spread := want.numbers(t, "mml_theta_sd")[0]
			t.Logf("difficulties within %.3f of lme4; spread %.3f against %.3f", gap, c.AbilitySD, spread)
			if !(gap <= 0.05 && math.Abs(c.AbilitySD-spread) <= 0.05) {
				t.Error("further than 0.05 from lme4")
			}
		})
	}
}
