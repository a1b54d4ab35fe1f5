package estimate

import "math"

// SuccessRatio is the baseline that an updater has to beat. It ignores the student, and forecasts the task's running
// success ratio, counted from one success and one failure. Its difficulty is the log odds of failure.
func SuccessRatio() Model {
	return Model{Name: "success-ratio", New: func(_, tasks int, _ Settings) Updater {
		return tallies(filled(tasks, tally{solved: 1, attempts: 2}))
	}}
}

type tally struct{ solved, attempts float64 }

type tallies []tally

func (t tallies) Update(attempts Attempts, batchSize int, forecasts []float64) {
	_, tasks, solved := attempts.required()
	for from, i := 0, 0; i < len(tasks); i++ {
		if forecasts != nil {
			forecasts[i] = t.Forecast(None, tasks[i])
		}
		if !batchEnds(from, i, batchSize, len(tasks)) {
			continue
		}
		for ; from <= i; from++ {
			task := &t[tasks[from]]
			task.solved += float64(solved[from])
			task.attempts++
		}
	}
}

func (t tallies) Forecast(_, task int32) float64 { return t[task].solved / t[task].attempts }
func (t tallies) Ability(int32) float64          { return 0 }
func (t tallies) Difficulty(task int32) float64  { return math.Log(t[task].attempts/t[task].solved - 1) }

func (t tallies) SetRatings(_, difficulties []float64) {
	for task, difficulty := range difficulties {
		t[task].solved = t[task].attempts * chance(exp(startingRating(difficulty, maxBound)))
	}
}
