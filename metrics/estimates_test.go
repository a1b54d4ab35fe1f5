package metrics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
)

func TestWeeklyRatingsEndAtTheLastRatings(t *testing.T) {
	set := run(t, simulated(t, 10_000))
	tasks, ratings := set.Get("tasks"), set.Get("ratings")
	if updaters := len(estimate.Models()); len(ratings.Columns) != 3+updaters || set.Get("models").Rows() != updaters+1 {
		t.Fatalf("ratings has %d columns, and models %d rows", len(ratings.Columns), set.Get("models").Rows())
	}
	for _, name := range []string{"b_maths_garden", "b_maths_garden_adaptive"} {
		last := map[string]float64{}
		for row := range ratings.Rows() {
			last[ratings.Col("task").Text(row)] = ratings.Col(name).Float(row)
		}
		for row, rating := range tasks.Col(name).Floats() {
			if id := tasks.Col("task").Text(row); !math.IsNaN(rating) && !(math.Abs(last[id]-rating) <= 0.00005) {
				t.Fatalf("%s of task %s is %v, but its last week has %v", name, id, rating, last[id])
			}
		}
	}
	if agreement := set.Get("models").Col("r_difficulty").Float(1); !(agreement > 0.8) {
		t.Errorf("the adaptive updater agrees with the calibration at r = %v", agreement)
	}
}

func TestMasteryByHand(t *testing.T) {
	catalogue := testlog.Tasks(3)
	catalogue.Levels = []history.Level{{Label: "1"}, {Label: "2"}}
	catalogue.Phases = []history.Phase{{Level: 0, Label: "1"}, {Level: 0, Label: "2"}, {Level: 1, Label: "1"}}
	for i, phase := range catalogue.Phases {
		catalogue.Tasks[i].Level, catalogue.Tasks[i].Phase = phase.Level, i
	}
	set := run(t, testlog.New(catalogue, []testlog.Attempt{
		{Student: "ann", Task: 0, Seconds: 10, Solved: true}, {Student: "ann", Task: 1, Seconds: 10, Solved: true},
		{Student: "bob", Task: 2, Seconds: 10}, {Student: "bob", Task: 0, Seconds: 30, Solved: true},
	}))
	testlog.Expect(t, set.Get("students"), "student level phase next_task", "ann 2 1 t2", "bob 1 2 t1")
	testlog.Expect(t, set.Get("phases"), "level phase students reached mastered followed_ratio",
		"1 1 2 2 2 0.6667", "1 2 1 2 1 1", "2 1 1 1 0 -")
	testlog.Expect(t, set.Get("students"), "level_skill phase_skill", "0 0", "0.5 0")
	testlog.Expect(t, set.Get("phases"), "excellent_solves good_solves poor_solves", "1 1 0", "0 1 0", "0 0 0")
	testlog.Expect(t, set.Get("levels"), "level students students_solved mastered", "1 2 2 1", "2 1 0 0")
	testlog.Expect(t, set.Get("tasks"), "good_time excellent_time linked_set", "30 15 1", "15 7.5 1", "- - 1")
	testlog.Expect(t, set.Get("summary"), "tutor_followed_ratio linked_sets", "0.75 1")
}

func TestATaskOfPureChanceIsFlatAcrossAbilities(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var attempts []testlog.Attempt
	for student := range 6000 {
		ability := 1.5 * random.NormFloat64()
		for task := range 8 {
			chance := 1 / (1 + math.Exp(float64(task-4)/3-ability))
			if task == 0 {
				chance = 0.5
			}
			attempts = append(attempts, testlog.Attempt{Student: fmt.Sprint(student), Task: task, Solved: random.Float64() < chance})
		}
	}
	bands := run(t, testlog.New(testlog.Tasks(8), attempts)).Get("task_abilities")
	if chance := successByBand(bands, "t0"); len(chance) != 6 || slices.Max(chance)-slices.Min(chance) > 0.15 {
		t.Errorf("success at the task of pure chance is %.2f", chance)
	}
	if sound := successByBand(bands, "t4"); !slices.IsSorted(sound) || sound[len(sound)-1]-sound[0] < 0.4 {
		t.Errorf("success at a sound task is %.2f", sound)
	}
}

func successByBand(bands *table.Table, task string) (ratios []float64) {
	for row := range bands.Rows() {
		if bands.Col("task").Text(row) == task {
			ratios = append(ratios, bands.Col("success_ratio").Float(row))
		}
	}
	return ratios
}

func TestEachUpdaterHandsBackItsRatingsAndCounts(t *testing.T) {
	log, settings := simulated(t, 3000), metrics.DefaultSettings()
	settings.Models.DeadlineSeconds = 300
	set, err := metrics.Tables(t.Context(), log, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	responses, _ := estimate.NewResponses(estimate.ColumnsOf(log))
	for _, model := range append(estimate.Models(), estimate.MathsGardenTimed()) {
		want, _ := estimate.Replay(t.Context(), model, responses, settings.Models)
		name := strings.ReplaceAll(model.Name, "-", "_")
		expect := func(in, column string, want []float64, tolerance float64) {
			if strings.HasPrefix(column, "n_") && !set.Get(in).Has(column) {
				column = "attempts"
			}
			for row, got := range set.Get(in).Col(column).Floats() {
				if !math.IsNaN(want[row]) && !(math.Abs(got-want[row]) <= tolerance) {
					t.Fatalf("%s: %s.%s is %v, want %v", name, in, column, got, want[row])
				}
			}
		}
		expect("students", "theta_"+name, want.Ability, 0.00051)
		expect("students", "n_"+name, want.StudentCount, 0.051)
		expect("tasks", "b_"+name, want.Difficulty, 0)
		expect("tasks", "n_"+name, want.TaskCount, 0.051)
	}
}
