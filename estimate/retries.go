package estimate

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
)

// retrySums adds up retries of unsolved tasks, and the chances of failure that first tries would have had.
type retrySums struct {
	retries, failures, expected float64
	squares, products           float64 // Σ chance² and Σ chance × failure
}

// revisionsByRetries is how far each ability moves with the student's retries of unsolved tasks. Real retries are seldom
// fresh responses, so their chance of failure is regressed on that of a first try, and they count by that slope.
//
// The credibility is the share of the revisions' variance that independent responses would give. It is low where a
// student who is stuck on a task stays so.
func (f *fit) revisionsByRetries(ctx context.Context) (revisions []float64, credibility float64) {
	revisions = make([]float64, len(f.abilities))
	if f.selection != FirstAttempts {
		return revisions, 0
	}
	f.shareOdds()
	byStudent := make([]retrySums, len(revisions))
	f.eachStudent(ctx, func(shard, student int) {
		byStudent[student] = f.shards[shard].sumRetries(f.log.records.Of(student), f.abilities[student])
	})
	intercept, slope := regressRetries(byStudent)
	var resolved float64                     // how much the posteriors' variances fall in all
	gains := make([]float64, len(revisions)) // the share by which each falls
	for student, sums := range byStudent {
		before, information := f.abilities[student].sd*f.abilities[student].sd, slope*slope*(sums.expected-sums.squares)
		after := 1 / (1/before + information)
		revisions[student] = after * slope * (intercept*sums.retries + slope*sums.expected - sums.failures)
		gains[student] = after * information
		resolved += before * gains[student]
	}
	if resolved <= 0 {
		return revisions, 0
	}
	floats.AddScaled(revisions, -floats.Sum(revisions)/floats.Sum(gains), gains) // the mean ability stays
	return revisions, resolved / max(resolved, floats.Dot(revisions, revisions))
}

func (s *shard) sumRetries(record []history.Response, ability posterior) (sums retrySums) {
	oddsHigh, oddsLow := exp(ability.mean+ability.sd), exp(ability.mean-ability.sd)
	for _, response := range record {
		if response.Tries()&(FirstTry|SolvedBefore) != 0 {
			continue
		}
		expected, _ := meanAtNodes(s.tasks[response.Task()].odds, oddsHigh, oddsLow)
		failed := float64(1 - response.Solved())
		sums.add(retrySums{1, failed, expected, expected * expected, expected * failed})
	}
	return sums
}

func (s *retrySums) add(other retrySums) {
	s.retries += other.retries
	s.failures += other.failures
	s.expected += other.expected
	s.squares += other.squares
	s.products += other.products
}

// leastChanceSquares keeps the slope near 0 where the retries are few or their chances all alike.
const leastChanceSquares = 1

// regressRetries fits a line to the failures of retries against their chances, with a slope from 0 to 1.
func regressRetries(byStudent []retrySums) (intercept, slope float64) {
	var all retrySums
	for _, sums := range byStudent {
		all.add(sums)
	}
	if all.retries == 0 {
		return 0, 0
	}
	failures, expected := all.failures/all.retries, all.expected/all.retries
	slope = min(max((all.products-failures*all.expected)/(all.squares-expected*all.expected+leastChanceSquares), 0), 1)
	return failures - slope*expected, slope
}
