package power

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table/schema"
)

// lessons has every student practise each concept's 12 tasks in an order of their own, one concept a day.
func lessons(students, concepts int, logOdds func(concept int, earlier float64) float64) *history.Log {
	const tasksEach = 12
	random, catalogue := rand.New(rand.NewPCG(1, 2)), testlog.Tasks(concepts*tasksEach)
	for task := range catalogue.Tasks {
		catalogue.Tasks[task].Concepts = []string{"c" + strconv.Itoa(task/tasksEach)}
	}
	var attempts []testlog.Attempt
	for student := range students {
		ability := 0.7 * random.NormFloat64()
		for concept := range concepts {
			start := testlog.At("2024-01-01 10:00").Add(time.Duration(concept) * 24 * time.Hour)
			for earlier, task := range random.Perm(tasksEach) {
				solved := random.Float64() < 1/(1+math.Exp(-ability-logOdds(concept, float64(earlier))))
				attempts = append(attempts, testlog.Attempt{
					Student: strconv.Itoa(student), Task: concept*tasksEach + task, Solved: solved, Start: start, Seconds: 60,
				})
			}
		}
	}
	return testlog.New(catalogue, attempts)
}

func TestAClassOfFifteenIsPooledOverConcepts(t *testing.T) {
	for kind, curve := range map[string][2]float64{
		"": {0.3, 0.12}, "no-learning": {0.7, 0}, "wheel-spinning": {-1.3, 0.1}, "over-practised": {3.5, 0},
	} {
		rows := open(t, lessons(15, 20, func(_ int, earlier float64) float64 { return curve[0] + curve[1]*earlier }))
		isPooled := slices.ContainsFunc(rows, func(f found) bool { return f.concept == "" && strings.Contains(f.evidence, " concepts (") })
		if isPooled != (kind != "") || len(rows) > 6 || slices.ContainsFunc(rows, func(f found) bool { return f.kind != kind }) {
			t.Errorf("want a pooled %q and no other kind, got %+v", kind, rows)
		}
	}
}

// Of 20 concepts the even ones are not learnt. The last seven days brought c13 to c19.
func TestConceptFindingsAreCappedDatedAndAcknowledged(t *testing.T) {
	log := lessons(300, 20, func(concept int, earlier float64) float64 { return 0.7 + 0.1*earlier*float64(concept%2) })
	settings := metrics.DefaultSettings()
	settings.Findings.MaxConcepts = 8
	settings.Findings.Acknowledge = []metrics.Acknowledgement{{Concept: "c10", Note: "known"}}
	tables := must(metrics.Tables(t.Context(), log, settings, nil))
	testlog.Expect(t, schema.FindingsTable.In(tables), "kind about concept status acknowledged",
		"no-learning concept c0 continuing -", "no-learning concept c10 continuing known", "no-learning concept c12 continuing -",
		"no-learning concept c14 new -", "no-learning concept c16 new -", "no-learning concept c18 new -",
		"no-learning concept c2 continuing -", "no-learning concept c4 continuing -", "no-learning concepts - new -")
	verdicts := testlog.Rows(schema.ConceptsTable.In(tables), "verdict")
	if !slices.Equal(slices.Compact(verdicts), []string{"no learning", "learning"}) {
		t.Errorf("verdicts %q are not the worst first", verdicts)
	}
}
