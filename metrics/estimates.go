package metrics

import "github.com/apache/arrow-go/v18/arrow"

// Calibration is the Rasch model's view of the log. Slices go by task or by student, and hold NaN without attempts.
type Calibration struct {
	Difficulty, DifficultySE         []float64
	Discrimination, DiscriminationSE []float64
	Infit, Outfit                    []float64
	// LinkedSet numbers the sets of tasks that share students, from 1 for the largest; 0 without attempts.
	LinkedSet          []int32
	Ability, AbilitySE []float64

	AbilitySD, Reliability, TaskReliability float64
}

// Mastery is the tutor's view of the log. Without phases it has only the times.
type Mastery struct {
	// GoodTime and ExcellentTime go by task.
	GoodTime, ExcellentTime []float64
	// Phase and NextTask go by student, and are indexes into the catalogue, or None.
	Phase, NextTask []int32
	// LevelSkill and PhaseSkill go by student, and are of that phase and its level.
	LevelSkill, PhaseSkill []float64
	// LevelMastered counts students by level, up to the last level that has a phase.
	LevelMastered []int
	Phases        []PhaseMastery
}

// PhaseMastery is how the students fared in a phase.
type PhaseMastery struct {
	Reached, Mastered int
	// Guided counts the attempts made while this was the tutor's phase, and Followed those among them that were in it.
	Guided, Followed int
	// These count the first solves of its tasks, by performance.
	Poor, Good, Excellent int
}

// Model is the outcome of replaying the log through one forecaster.
type Model struct {
	Name               string
	LogLoss, RMSE, AUC float64
	Forecasts          int
	Bins               []ForecastBin
	// Baseline marks a model that is there to be beaten, and has no columns of ratings.
	Baseline bool
	// Difficulty holds the last rating of each task.
	Difficulty []float64
	// Ratings has a value for each of the TaskWeeks that is given with it.
	Ratings []float64
	Drift   []Drift
}

// ForecastBin is the attempts that a model gave a similar chance.
type ForecastBin struct {
	Forecast, Observed float64
	Attempts           int
}

// TaskWeek is a week in which a task was attempted.
type TaskWeek struct {
	Task   int
	Monday arrow.Date32
}

// Drift sums up the ratings of the tasks seen by the end of a week.
type Drift struct {
	Monday   arrow.Date32
	Mean, SD float64
}

// Findings is what the other tables say of the findings.
type Findings struct {
	Open, New, TasksTested int
	// Tasks are those with findings, in rank order.
	Tasks []int
	// Abandoned counts, by task, the students who left for good after failing it. It is nil without dates.
	Abandoned []int32
}
