package estimate

// Ratings is what an updater hands on: its ratings, and the counts that their rates have decayed with. Each slice goes by
// student or by task, and holds NaN for one without attempts.
type Ratings struct {
	Ability, Difficulty []float64
	// The counts are nil for an updater that is no Counter.
	StudentCount, TaskCount []float64
}

// Counter is an Updater whose rates decay with a count of responses, as those of all Models do.
type Counter interface {
	Updater
	StudentCount(student int32) float64
	TaskCount(task int32) float64
	// SetCounts follows SetRatings. NaN counts as 0.
	SetCounts(students, tasks []float64)
}

// Resume returns an updater that goes on from known ratings. With their counts it moves them as slowly as the one that made
// them would; without, it takes them for first guesses. Leave room for newcomers with NaN.
func (m Model) Resume(known Ratings, settings Settings) Updater {
	updater := m.New(len(known.Ability), len(known.Difficulty), settings)
	updater.SetRatings(known.Ability, known.Difficulty)
	if counter, counts := updater.(Counter); counts {
		counter.SetCounts(known.StudentCount, known.TaskCount)
	}
	return updater
}

func startingCount(known float64) float32 {
	const most = 1 << 24 // where a float32 stops counting
	if known > 0 {
		return float32(min(known, most))
	}
	return 0
}
