package power

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/internal/testutil"
)

func curvesOf(t testing.TB, log *history.Log) map[string]estimate.LearningCurve {
	byName := map[string]estimate.LearningCurve{}
	for _, curve := range must(estimate.FitLearning(t.Context(), log, estimate.DefaultSettings(), 3600)).Curves {
		byName[curve.Concept] = curve
	}
	return byName
}

// The oracle is lme4's glmer(solved ~ 0 + skill + skill:t + (1 | student)).
func TestTheCurvesAgreeWithLme4(t *testing.T) {
	curves := curvesOf(t, read(t, testutil.Shared(t, "data/oracle/afm-log.csv"), ""))
	file := must(os.Open(testutil.Shared(t, "data/oracle/afm.csv")))
	defer file.Close()
	for _, row := range must(csv.NewReader(file).ReadAll())[1:] {
		c := curves[row[0]]
		if c.Curve[0].Solved == c.Curve[0].Students { // always solved, where the oracle means nothing
			continue
		}
		for i, got := range [][2]float64{{c.Intercept, c.InterceptSE}, {c.Slope, c.SlopeSE}} {
			value, se := must(strconv.ParseFloat(row[1+2*i], 64)), must(strconv.ParseFloat(row[2+2*i], 64))
			if !(math.Abs(got[0]-value) < 0.05*se && math.Abs(got[1]/se-1) < 0.02) {
				t.Errorf("concept %s: %.4f ± %.4f, want %.4f ± %.4f", row[0], got[0], got[1], value, se)
			}
		}
	}
}

func TestTheSimulatorsRatesAreRecoveredWhenStudentsLeaveOnMastery(t *testing.T) {
	var plain, sameTask []float64
	for seed := 1; seed <= logs(); seed++ {
		log, truth := simulated(t, seed, func(o *simulate.Options) { o.Selection = simulate.SelectMastery })
		curves := curvesOf(t, log)
		for _, concept := range truth.Concepts {
			c := curves[concept.Name]
			plain, sameTask = append(plain, math.Abs(c.Slope-concept.Rate)), append(sameTask, math.Abs(c.SameTaskSlope-concept.Rate))
		}
	}
	for i, misses := range [][]float64{plain, sameTask} {
		slices.Sort(misses)
		most := misses[len(misses)*95/100]
		t.Logf("%s: half within %.3f, 95%% within %.3f, all %d within %.3f",
			[]string{"slope", "same-task slope"}[i], misses[len(misses)/2], most, len(misses), misses[len(misses)-1])
		if !(most <= 0.03) {
			t.Error("want 95% within 0.03")
		}
	}
}

func TestRealLogsShowWhatIsTrueOfTheirConcepts(t *testing.T) {
	check(t, open(t, read(t, testutil.Shared(t, "data/other/datashop-student-step.txt"), "")),
		[]found{{kind: "over-practised", concept: "unnamed", evidence: "2.6 hours in 4,165 attempts, 42% of all"}},
		[]found{{kind: "no-learning"}, {kind: "wheel-spinning"}})
	// Its later tasks are harder by design.
	check(t, open(t, read(t, testutil.Shared(t, "data/robomission/exports"), "")), nil, []found{{kind: "no-learning"}})
}

func BenchmarkFitLearning(b *testing.B) {
	for _, concepts := range []int{0, 200} {
		log, _ := simulated(b, 1, func(o *simulate.Options) { o.Attempts, o.Concepts = 10_000_000, concepts })
		log.Attempts.Tries()
		b.Run("concepts="+strconv.Itoa(concepts), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				curvesOf(b, log)
			}
		})
	}
}

func TestARefitOfTheCurvesEndsWhereAFreshFitDoes(t *testing.T) {
	options := simulate.DefaultOptions()
	options.Attempts, options.Concepts = 30_000, 8
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	fit := func(start *estimate.Learning, log *history.Log) *estimate.Learning {
		learning, err := start.Refit(t.Context(), log, estimate.DefaultSettings(), 1800)
		if err != nil {
			t.Fatal(err)
		}
		return learning
	}
	earlier := log.Select(history.Period{Until: new(log.Attempts.Calendar.LastDay - 14)}, nil)
	fresh, warm := fit(&estimate.Learning{}, earlier), fit(fit(&estimate.Learning{}, log), earlier)
	if len(warm.Curves) != options.Concepts {
		t.Fatalf("there are %d curves", len(warm.Curves))
	}
	for i, want := range fresh.Curves {
		got := warm.Curves[i]
		if !(math.Abs(got.Slope-want.Slope) < want.SlopeSE/4 && math.Abs(got.SameTaskSlope-want.SameTaskSlope) < want.SameTaskSlopeSE/4) {
			t.Errorf("%s has the slopes %g and %g, but afresh %g and %g", want.Concept, got.Slope, got.SameTaskSlope, want.Slope, want.SameTaskSlope)
		}
	}
}
