package accuracy

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
)

// sequel sums what standings said of some later attempts, and what came of those.
type sequel struct{ attempts, solved, standing, withoutStrength float64 }

func (q *sequel) add(s estimate.Standing, solved uint8) {
	odds := s.Chance() / (1 - s.Chance()) / math.Exp(float64(s.Strength))
	*q = sequel{q.attempts + 1, q.solved + float64(solved), q.standing + s.Chance(), q.withoutStrength + odds/(1+odds)}
}

// sequels takes the standings from the first 60% of each student's attempts, and follows the next five in each concept.
func sequels(t *testing.T, log *history.Log) (all, weak sequel) {
	const followed = 5
	attempts, concepts := log.Attempts.Values(), log.ConceptMap()
	totals, seen, isEarly := make([]int, log.Students.Len()), make([]int, log.Students.Len()), make([]bool, log.Attempts.Len())
	for _, student := range attempts.Student {
		totals[student]++
	}
	for i, student := range attempts.Student {
		seen[student]++
		isEarly[i] = 5*seen[student] <= 3*totals[student]
	}
	standings, later := map[[2]int32]estimate.Standing{}, map[[2]int32]int{}
	early := log.Select(history.Period{}, func(attempt int) bool { return isEarly[attempt] })
	must(0, estimate.Standings(t.Context(), early, func(student int32, own []estimate.Standing) {
		for _, s := range own {
			standings[[2]int32{student, s.Concept}] = s
		}
	}))(t)
	for i, student := range attempts.Student {
		for _, concept := range concepts.Of(i) {
			pair := [2]int32{student, concept}
			if s, known := standings[pair]; known && !isEarly[i] && later[pair] < followed {
				later[pair]++
				if all.add(s, attempts.Solved[i]); s.IsWeak() {
					weak.add(s, attempts.Solved[i])
				}
			}
		}
	}
	return all, weak
}

// weaknessByHardness correlates, over the concepts with ten students, the share who are weak with the share of failures.
func weaknessByHardness(t *testing.T, log *history.Log) float64 {
	counts := make([]struct{ students, weak, attempts, solved float64 }, len(log.ConceptMap().Names))
	must(0, estimate.Standings(t.Context(), log, func(_ int32, standings []estimate.Standing) {
		for _, s := range standings {
			c := &counts[s.Concept]
			c.students, c.attempts, c.solved = c.students+1, c.attempts+float64(s.Attempts), c.solved+float64(s.Solved)
			if s.IsWeak() {
				c.weak++
			}
		}
	}))(t)
	var weak, failed []float64
	for _, c := range counts {
		if c.students >= 10 {
			weak, failed = append(weak, c.weak/c.students), append(failed, 1-c.solved/c.attempts)
		}
	}
	return stat.Correlation(weak, failed, nil)
}

func TestStandingsHoldInLaterAttempts(t *testing.T) {
	const enoughToTell = 200 // attempts after a weakness
	for _, path := range []string{"other/algebra05.tsv.gz", "other/spanish.tsv.gz", "other/assistments17.tsv.gz"} {
		t.Run(path, func(t *testing.T) {
			log := read(t, path, ingest.DefaultSettings())
			all, weak := sequels(t, log)
			for _, q := range []sequel{all, weak} {
				t.Logf("%6.0f attempts: solved %.3f, standing %.3f, without the strength %.3f",
					q.attempts, q.solved/q.attempts, q.standing/q.attempts, q.withoutStrength/q.attempts)
			}
			if math.Abs(all.solved-all.standing) > 0.03*all.attempts {
				t.Error("the standings are biased")
			}
			if weak.attempts >= enoughToTell && weak.solved > weak.withoutStrength-0.05*weak.attempts {
				t.Error("the weaknesses do not last")
			}
			r := weaknessByHardness(t, log)
			if t.Logf("weakness correlates %.2f with hardness", r); !(r < 0.5) {
				t.Error("the weak concepts are merely the hard ones")
			}
		})
	}
}
