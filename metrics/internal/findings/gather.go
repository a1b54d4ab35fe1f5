package findings

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// sumBy gathers the attempts' sums by any key below keys: their task, their group, or a pair of the two. An attempt whose
// key is history.None is left out.
func (s *survey) sumBy(keys int, keyOf func(attempt int) int) []sums {
	a, byKey := &s.attempts, make([]sums, keys)
	// By student: the task of the latest failed first try, until it is tried again.
	awaitingRetry := slices.Repeat([]int32{history.None}, len(s.students))
	for i, task := range a.Task {
		awaited := &awaitingRetry[a.Student[i]]
		isSecondTry := *awaited == task
		if isSecondTry {
			*awaited = history.None
		} else if a.IsFirstTry(i) && a.Solved[i] == failed {
			*awaited = task
		}
		if key := keyOf(i); key != history.None {
			s.addAttempt(&byKey[key], i, isSecondTry)
		}
	}
	for _, who := range s.students {
		if last := int(who.lastAttempt); last != history.None && s.isLongAgo(who.lastDay) && keyOf(last) != history.None {
			byKey[keyOf(last)].left.Add(a.Solved[last])
		}
	}
	for key := range byKey {
		byKey[key].closeDay()
	}
	return byKey
}

func (s *survey) addAttempt(to *sums, i int, isSecondTry bool) {
	a := &s.attempts
	task, who, outcome := a.Task[i], &s.students[a.Student[i]], a.Solved[i]
	window, day := earlier, arrow.Date32(0)
	if s.dated {
		day = a.Day[i]
		window = s.window(day)
		if s.isLongAgo(day) {
			to.longAgo.Add(a.Tries[i], outcome)
		}
	}
	if isSecondTry {
		to.second[window].Add(outcome)
		to.second[window].expected += who.chance(s.ease[task], failed)
	}
	if !a.IsFirstTry(i) {
		return
	}
	solved, chance := float64(outcome), who.chance(s.ease[task], outcome)
	to.first.Add(outcome)
	to.slope.add(float64(who.ability[outcome]), solved, chance)
	to.success[window].add(day, solved, solved-chance, chance*(1-chance))
	if outcome == passed && s.isTimedTry(i) {
		logTime := s.logTimeOf(i)
		to.time[window].add(day, logTime, logTime-who.paceWithout(logTime-s.meanLogTime[task]), 1)
	}
}

func (s *survey) window(day arrow.Date32) int {
	if int(s.asOf-day) < s.RecentDays {
		return recent
	}
	return earlier
}

// isLongAgo reports whether a student who has not been back since a day has left for good.
func (s *survey) isLongAgo(day arrow.Date32) bool { return int(s.asOf-day) >= s.AbsentDays }
