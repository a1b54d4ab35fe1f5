package estimate

import "example.com/pipeline/history"

// Model is a kind of Updater.
type Model struct {
	Name string
	// Paired is whether it moves difficulties in pairs, and so keeps their sum.
	Paired bool
	// StudentsCountBy and TasksCountBy say in words what the rates decay with, where that is not the number of attempts.
	StudentsCountBy, TasksCountBy string
	// New returns an updater with every rating at 0. The settings must be valid.
	New func(students, tasks int, settings Settings) Updater
}

// Models lists the updaters that suit any log. The baseline, SuccessRatio, is not among them.
func Models() []Model {
	return []Model{
		MathsGarden(),
		MathsGardenAdaptive(),
		Prowise(),
		RecentForm(),
	}
}

// ModelsFor is Models with those that the settings switch on.
func ModelsFor(settings Settings) []Model {
	if settings.DeadlineSeconds > 0 {
		return append(Models(), MathsGardenTimed())
	}
	return Models()
}

// Updater keeps ratings, in logits, up to date as attempts arrive. It is not safe for concurrent use.
//
// The tests hold each of the Models to this contract, on seeded random logs and settings, with and without concepts:
//   - From the same state, a success never leaves the ability lower, or the task harder, than a failure would.
//   - No forecast depends on its own batch or a later one.
//   - Results repeat, nothing is NaN, and ratings stay within ±10, however large the batch.
//   - A paired updater keeps the sum of difficulties.
type Updater interface {
	// Update learns from the attempts, in consecutive batches of batchSize (at least 1): every attempt of a batch is
	// forecast from the state before it, and then the batch moves the ratings in one step.
	// Unless forecasts is nil, it receives each attempt's forecast.
	Update(attempts Attempts, batchSize int, forecasts []float64)
	// Forecast is the probability that the student solves the task at the first try. The task is taken to have the concepts
	// of its latest attempt.
	Forecast(student, task int32) float64
	Ability(student int32) float64
	Difficulty(task int32) float64
	// SetRatings starts a new updater from known ratings, one for each student and task, cut to its bounds.
	// NaN counts as 0.
	SetRatings(abilities, difficulties []float64)
}

// Attempts is a run of attempts in order, as slices of one length.
type Attempts struct {
	Student, Task []int32
	Solved        []uint8   // 0 or 1
	Tries         []uint8   // as Responses.Tries; nil if all are first tries
	Time          []float32 // seconds; NaN where unknown, nil if all are

	// Concepts is nil if no attempt has any. Read it through ConceptsOf. All that one updater gets must have the same Names.
	Concepts *history.ConceptMap
	first    int // where these attempts begin in Concepts

	records *history.Records // of the whole log, where that is known beforehand
}

// ConceptsOf lists an attempt's concepts, as ascending indexes into Concepts.Names. Callers must not change the list.
func (a *Attempts) ConceptsOf(attempt int) []int32 {
	if a.Concepts == nil {
		return nil
	}
	return a.Concepts.Of(a.first + attempt)
}

// Len is the number of attempts.
func (a Attempts) Len() int { return len(a.Student) }

func (a Attempts) slice(from, to int) Attempts {
	part := Attempts{Student: a.Student[from:to], Task: a.Task[from:to], Solved: a.Solved[from:to]}
	part.Concepts, part.first, part.records = a.Concepts, a.first+from, a.records
	if a.Tries != nil {
		part.Tries = a.Tries[from:to]
	}
	if a.Time != nil {
		part.Time = a.Time[from:to]
	}
	return part
}

func triesAt(tries []uint8, attempt int) uint8 {
	if tries == nil {
		return FirstTry
	}
	return tries[attempt]
}

// required returns the three columns that are always there, visibly of one length, which spares loops their bounds checks.
func (a *Attempts) required() (students, tasks []int32, solved []uint8) {
	return a.Student, a.Task[:len(a.Student)], a.Solved[:len(a.Student)]
}

// batchEnds reports whether a batch that began at from ends with attempt i of n. An Update is one loop that adds each
// attempt to the open batch, and steps the batch's ratings where it ends.
func batchEnds(from, i, batchSize, n int) bool { return i+1-from >= batchSize || i+1 == n }

// totalOf counts a student's attempts in the whole log. It is 0 for attempts that come live.
func (a *Attempts) totalOf(student int32) int {
	if a.records == nil {
		return 0
	}
	return len(a.records.Of(int(student)))
}
