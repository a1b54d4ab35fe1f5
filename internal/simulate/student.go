package simulate

import (
	"math"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
)

const (
	// Abilities have a standard deviation of 1. A class shares this much of it.
	classSD = 0.45
	// The weakest and the strongest group lie this far from the average.
	groupGap = 0.3
	// halfLearnt is the number of attempts that brings half of all learning.
	halfLearnt = 20
	idleChance = 0.005
)

// Student is the truth about a student.
type Student struct {
	// Ability is as at the first attempt.
	Ability float64
	// Group is an index into the log's groups, and Class a number from 0; either may be history.None.
	Group, Class int
}

// student is someone who has not left yet.
type student struct {
	Student
	number   int32 // in order of arrival, from 0
	attempts int
	odds     float64 // e^ability
	pace     float64 // multiplies the time that a task takes
	stay     float64 // the number of attempts to expect
	retry    int     // the task to try again, or history.None
	lastTask int
	practice []practice // by concept

	// What the selectors keep.
	concept  int
	seen     taskSet
	progress *estimate.Progress
}

// class is what pupils who arrive together have in common.
type class struct {
	number, group int
	ability       float64
}

func (w *world) newGroup() int {
	if w.Groups == 0 {
		return history.None
	}
	return w.random.IntN(w.Groups)
}

// arrive draws a newcomer, alone (nil) or with a class.
func (w *world) arrive(with *class) *student {
	truth := Student{Ability: w.random.NormFloat64(), Group: w.newGroup(), Class: history.None}
	if with != nil {
		truth = Student{with.ability + truth.Ability*math.Sqrt(1-classSD*classSD), with.group, with.number}
	}
	truth.Ability += w.Drift * (float64(w.today.day)/float64(len(w.calendar)-1) - 0.5)
	if w.Groups > 1 && !w.hasArms() {
		truth.Ability += groupGap * (2*float64(truth.Group)/float64(w.Groups-1) - 1)
	}
	w.today.newcomers = append(w.today.newcomers, truth)
	s := &student{
		Student: truth, number: int32(w.arrived), retry: history.None, stay: w.stay(),
		lastTask: history.None, practice: make([]practice, w.Concepts),
		odds: math.Exp(truth.Ability), pace: math.Exp(0.3*w.random.NormFloat64() - 0.15*truth.Ability),
	}
	w.arrived++
	return s
}

// attempt has the student try a task.
func (w *world) attempt(s *student, index, second int) attempt {
	t := &w.course.tasks[index]
	odds := s.odds * w.learnt[min(s.attempts, len(w.learnt)-1)] * w.course.learntOf(s, t)
	if t.blind {
		t.audience.add(math.Log(odds))
		odds = math.Exp(t.audience.value())
	}
	group, factor := w.condition(s, t)
	odds *= t.easeOfToday * factor
	a := attempt{student: s.number, task: int32(index), group: int32(group), second: int32(second)}
	a.solved = w.random.Float64()*(1+odds) < odds

	effort := math.Exp(0.55 * w.random.NormFloat64())
	if !a.solved {
		effort *= 1.3
	}
	seconds := t.seconds * s.pace * effort
	if w.Efforts {
		a.edits = int32(math.Ceil(seconds / 7 * (0.5 + w.random.Float64())))
		a.executions = int32(math.Ceil(effort * (0.3 + 2*w.random.Float64())))
	}
	if w.random.Float64() < idleChance {
		seconds += secondsPerHour * w.random.ExpFloat64()
	}
	a.seconds = int32(math.Ceil(seconds))
	s.attempts++
	w.course.practise(s, a)
	return a
}

// leaves draws whether the student leaves for good after an attempt.
func (w *world) leaves(s *student, a attempt) bool {
	discouragement, chance := 1.0, 0.0
	if !a.solved {
		discouragement, chance = w.Dropout, w.course.tasks[a.task].quitChance
	}
	w.discouragement.add(discouragement)
	return w.random.Float64() < max(chance, discouragement/(w.discouragement.value()*s.stay))
}

// learningCurve gives the factor by which so many attempts raise a student's odds.
func learningCurve(gain float64) []float64 {
	curve := make([]float64, 100*halfLearnt)
	for n := range curve {
		curve[n] = math.Exp(gain * float64(n) / float64(n+halfLearnt))
	}
	return curve
}
