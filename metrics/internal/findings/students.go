package findings

import (
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/logcache"
)

// student is what a student's attempts are judged by.
type student struct {
	// By outcome: the ability that the other responses show, and e to that. Judging a response by an ability that it
	// helped to estimate would make every task look discriminating, and hide a part of any change.
	ability, odds [2]float32
	// slowness sums how far the log times of the timed solves lie above their tasks' means.
	slowness    float64
	timedSolves int32
	lastAttempt int32 // history.None without dates
	lastDay     arrow.Date32
}

func newStudent(ability, standardError float64) student {
	who := student{lastAttempt: history.None, lastDay: math.MinInt32}
	own := standardError * standardError / 2
	for outcome, leftOut := range [2]float64{failed: ability + own, passed: ability - own} {
		who.ability[outcome], who.odds[outcome] = float32(leftOut), float32(math.Exp(leftOut))
	}
	return who
}

// chance is the probability of a solve that the student's other responses give, when this one had the given outcome.
func (who *student) chance(taskEase float64, outcome uint8) float64 {
	odds := float64(who.odds[outcome]) * taskEase
	return odds / (1 + odds)
}

// paceWithout is how much slower than others the student is, in log time, apart from a solve of the given slowness.
func (who *student) paceWithout(slowness float64) float64 {
	// Students' paces vary about a third as much as single times do, so a pace is shrunk as if by three average solves.
	const averageSolves = 3
	return (who.slowness - slowness) / float64(who.timedSolves-1+averageSolves)
}

// meetStudents notes each student's ability and last attempt, and the attempts of each day.
func (s *survey) meetStudents() {
	s.students = make([]student, len(s.calibration.Ability))
	for i, ability := range s.calibration.Ability {
		s.students[i] = newStudent(ability, s.calibration.AbilitySE[i])
		if !math.IsNaN(ability) {
			s.allStudents++
		}
	}
	for i, day := range s.attempts.Day {
		s.daily[day-s.firstDay]++
		who := &s.students[s.attempts.Student[i]]
		who.lastAttempt, who.lastDay = int32(i), max(who.lastDay, day)
	}
	for _, who := range s.students {
		if who.lastAttempt != history.None && s.window(who.lastDay) == recent {
			s.recentStudents++
		}
	}
}

// isTimedTry reports whether an attempt's time counts if it was solved: it is a first try, in a known time that was not idle.
func (s *survey) isTimedTry(attempt int) bool {
	a := &s.attempts
	return a.Time != nil && a.IsFirstTry(attempt) && a.Time[attempt] > 0 && a.Time[attempt] <= float32(s.IdleSeconds)
}

func (s *survey) logTimeOf(attempt int) float64 {
	return logcache.Log(float64(s.attempts.Time[attempt]))
}

// measurePaces finds each task's mean log time, and then each student's slowness. The sums are weighted by the outcome, since
// a branch on it can't be predicted.
func (s *survey) measurePaces() {
	a, solves := &s.attempts, make([]float64, len(s.Tasks))
	s.meanLogTime = make([]float64, len(s.Tasks))
	for i := range a.Time {
		if s.isTimedTry(i) {
			solved, logTime, who := float64(a.Solved[i]), s.logTimeOf(i), &s.students[a.Student[i]]
			s.meanLogTime[a.Task[i]] += solved * logTime
			solves[a.Task[i]] += solved
			who.slowness += solved * logTime
			who.timedSolves += int32(a.Solved[i])
		}
	}
	for task, n := range solves {
		s.meanLogTime[task] /= max(1, n)
	}
	for i := range a.Time {
		if s.isTimedTry(i) {
			s.students[a.Student[i]].slowness -= float64(a.Solved[i]) * s.meanLogTime[a.Task[i]]
		}
	}
}
