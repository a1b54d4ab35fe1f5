package findings

import (
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
)

// The outcomes, as history.Values.Solved has them.
const (
	failed = iota
	passed
)

// sums is the attempts at a task. Most of it is over first tries, since all retries together would count one student many times.
type sums struct {
	first   tally.Outcomes
	ability float64 // behind the first tries
	// longAgo counts the attempts made early enough to tell who left, and left those that were a student's last ever.
	longAgo tally.Tries
	left    tally.Outcomes
}

func (s *survey) sumByTask() []sums {
	byTask, records := make([]sums, len(s.Tasks)), s.log.Attempts.Records()
	for student := range s.abilities {
		without := s.abilities[student].Without
		for _, response := range records.Of(student) {
			t, outcome, isFirst := &byTask[response.Task()], response.Solved(), response.Tries()&history.FirstTry
			t.first.Merge(tally.Outcomes{Attempts: int32(isFirst), Solved: int32(isFirst & outcome)})
			t.ability += float64(isFirst) * float64(without[outcome])
		}
	}
	tasks, solved, tries := s.attempts.Task, s.attempts.Solved, s.attempts.Tries
	for run := range history.DayRuns(s.attempts.Day) {
		for i := run.From; i < run.To && run.Day <= s.exits.Horizon; i++ {
			byTask[tasks[i]].longAgo.Add(tries[i], solved[i])
		}
	}
	for _, who := range s.exits.Last {
		if who.Attempt != history.None && who.Day <= s.exits.Horizon {
			byTask[who.Task].left.Add(solved[who.Attempt])
		}
	}
	return byTask
}

// students counts first tries, which at one task is who tried it.
func (t *sums) students() float64 { return float64(t.first.Attempts) }

// audience is the mean ability behind the first tries.
func (t *sums) audience() float64 { return t.ability / t.students() }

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
