package findings

import (
	"example.com/pipeline/history"
)

// sumBy gathers the attempts' sums by any key below keys: their task, their group, or a pair of the two. An attempt whose
// key is history.None is left out.
func (s *survey) sumBy(keys int, keyOf func(attempt int) int) []sums {
	a, byKey := &s.attempts, make([]sums, keys)
	for i := range a.Task {
		if key := keyOf(i); key != history.None {
			s.addAttempt(&byKey[key], i)
		}
	}
	for _, who := range s.exits.Last {
		if last := int(who.Attempt); last != history.None && who.Day <= s.exits.Horizon && keyOf(last) != history.None {
			byKey[keyOf(last)].left.Add(a.Solved[last])
		}
	}
	return byKey
}

func (s *survey) addAttempt(to *sums, i int) {
	a := &s.attempts
	task, who, outcome := a.Task[i], &s.abilities[a.Student[i]], a.Solved[i]
	if s.Dated && a.Day[i] <= s.exits.Horizon {
		to.longAgo.Add(a.Tries[i], outcome)
	}
	if a.IsFirstTry(i) {
		to.first.Add(outcome)
		to.slope.add(float64(who.Without[outcome]), float64(outcome), who.Chance(s.ease[task], outcome))
	}
}
