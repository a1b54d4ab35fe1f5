package estimate_test

import (
	"testing"

	"example.com/pipeline/estimate"
)

var steady = estimate.Rates{StudentRate: 0, TaskRate: 0.4, Bound: 8}

func TestProwisePairsFirstTriesAcrossBatches(t *testing.T) {
	// The retry is passed over: κ = ½ × 0.4 × (½ − −½).
	got := written([3]int{0, 0, 0}, [3]int{0, 0, 1}, [3]int{0, 1, 1}).lesson(steady, 1).run(estimate.Prowise())
	if !near(got.Difficulties[0], 0.2, 1e-12) || !near(got.Difficulties[1], -0.2, 1e-12) {
		t.Errorf("difficulties %v, want 0.2 and -0.2", got.Difficulties)
	}
}

func TestProwiseCapsTheRateOfATaskCarriedIntoABatch(t *testing.T) {
	// A hundred students fail task 0 in one batch, and each solves a task of their own in the next.
	var b logBook
	for i := range 200 {
		b.add(i%100, max(0, i-99), i >= 100)
	}
	got := b.lesson(steady, 100).run(estimate.Prowise())
	if want := 100 * 0.5 * (2.0 / 100); !near(got.Difficulties[0], want, 1e-12) {
		t.Errorf("difficulty %v, want %v", got.Difficulties[0], want)
	}
}

func TestProwiseStartsNewcomersAtTheMeanAbility(t *testing.T) {
	updater := estimate.Prowise().New(3, 1, estimate.DefaultSettings())
	updater.Update(estimate.Attempts{Student: []int32{0, 1}, Task: []int32{0, 0}, Solved: []uint8{1, 1}}, 1, nil)
	if mean := (updater.Ability(0) + updater.Ability(1)) / 2; mean <= 0 || !near(updater.Ability(2), mean, 1e-12) {
		t.Errorf("a newcomer has %v, and the others %v on average", updater.Ability(2), mean)
	}
}

func TestProwiseCountsATenthAfterAUsualNeighbour(t *testing.T) {
	// Eleven students come to task 0 from task 1, and to task 2 from a task of their own.
	var b logBook
	for student := range 11 {
		for _, task := range []int{1, 0, 3 + student, 2} {
			b.add(student, task, true)
		}
	}
	if got := replay(t, estimate.Prowise(), b.responses()).TaskCount; !near(got[0], 2, 1e-5) || got[2] != 11 {
		t.Errorf("the counts are %v", got)
	}
}
