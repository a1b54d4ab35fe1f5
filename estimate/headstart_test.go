package estimate

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/pipeline/history"
)

// adaptiveRecords gives each student tasks near their ability, of those that mayMeet allows.
func adaptiveRecords(students, tasks int, mayMeet func(student, task int) bool) *Responses {
	random := rand.New(rand.NewPCG(1, 2))
	var a Attempts
	for student := range students {
		ability := random.NormFloat64()
		for task := range tasks {
			difficulty := 5*float64(task)/float64(tasks) - 2.5
			if mayMeet(student, task) && math.Abs(ability-difficulty+random.NormFloat64()/2) < 1.2 {
				solved := uint8(0)
				if random.Float64() < chance(math.Exp(difficulty-ability)) {
					solved = 1
				}
				a.Student, a.Task = append(a.Student, int32(student)), append(a.Task, int32(task))
				a.Solved, a.Tries = append(a.Solved, solved), append(a.Tries, FirstTry)
			}
		}
	}
	return &Responses{attempts: a, students: students, tasks: tasks, records: history.NewRecords(history.Values{Student: a.Student, Task: a.Task, Solved: a.Solved})}
}

func TestAHeadStartEndsAtTheSameFitInFewerPasses(t *testing.T) {
	for name, mayMeet := range map[string]func(student, task int) bool{
		"all tasks":                   func(int, int) bool { return true },
		"tasks that the sample lacks": func(student, task int) bool { return task%10 != 3 || student%16 == 5 },
	} {
		log := adaptiveRecords(20_000, 40, mayMeet)
		plain, ahead := newFit(log, FirstAttempts), newFit(log, FirstAttempts)
		if err := errors.Join(plain.solve(t.Context(), fullTolerance), ahead.takeHeadStart(t.Context()), ahead.solve(t.Context(), fullTolerance)); err != nil {
			t.Fatal(err)
		}
		gap := 0.0
		for task, difficulty := range plain.difficulty {
			gap = max(gap, math.Abs(ahead.difficulty[task]-difficulty)*math.Sqrt(plain.information[task]))
		}
		if !(gap < 0.05) || ahead.passes >= plain.passes {
			t.Errorf("%s: %d passes against %d, and up to %.3f errors apart", name, ahead.passes, plain.passes, gap)
		}
	}
}
