package findings

import (
	"example.com/pipeline/metrics/internal/tally"
)

// The outcomes, as history.Values.Solved has them.
const (
	failed = iota
	passed
)

// sums is the attempts at a task, or under any other key. Most of it is over first tries, since all retries together would
// count one student many times.
type sums struct {
	first tally.Outcomes
	slope slopeSums
	// longAgo counts the attempts made early enough to tell who left, and left those that were a student's last ever.
	longAgo tally.Tries
	left    tally.Outcomes
}

// students counts first tries, which at one task is who tried it.
func (t *sums) students() float64 { return float64(t.first.Attempts) }

// audience is the mean ability behind the first tries.
func (t *sums) audience() float64 { return t.slope.ability / t.students() }

// slopeSums holds the sums and products that relate success to ability. The weight is chance × (1 − chance).
type slopeSums struct {
	ability, solvedAbility, chance, chanceAbility, weight, weightAbility, weightAbilitySquared float64
}

func (s *slopeSums) add(ability, solved, chance float64) {
	weight := chance * (1 - chance)
	s.ability += ability
	s.solvedAbility += solved * ability
	s.chance += chance
	s.chanceAbility += chance * ability
	s.weight += weight
	s.weightAbility += weight * ability
	s.weightAbilitySquared += weight * ability * ability
}
