package estimate

import (
	"cmp"
	"fmt"

	"example.com/pipeline/internal/bounds"
)

// Batch is how many attempts an updater forecasts before it learns from them.
type Batch string

// The batches. A log without dates is always replayed by attempt.
const (
	BatchAttempt Batch = "attempt"
	BatchDay     Batch = "day"
	BatchWeek    Batch = "week"
)

// Selection is which attempts the calibration uses.
type Selection string

// The selections.
const (
	FirstAttempts Selection = "first" // each student's first at each task
	AllAttempts   Selection = "all"
)

// Settings tunes the models. Start from DefaultSettings.
type Settings struct {
	Batch       Batch     `toml:"batch"`        // the updaters' step: attempt, day or week
	CalibrateOn Selection `toml:"calibrate_on"` // the calibration's attempts: first or all
	Seed        int64     `toml:"seed"`         // decides the tutor's draw of each next task

	LearningOpportunities int `toml:"learning_opportunities"` // how many of a student's opportunities a learning curve covers

	// DeadlineSeconds is the time that students are shown for an answer. Above 0, it switches maths-garden-timed on.
	DeadlineSeconds float64 `toml:"deadline_seconds"`

	MathsGarden         Rates `toml:"maths_garden"`          // of maths-garden
	MathsGardenAdaptive Rates `toml:"maths_garden_adaptive"` // of maths-garden-adaptive
	MathsGardenTimed    Rates `toml:"maths_garden_timed"`    // of maths-garden-timed
	Prowise             Rates `toml:"prowise"`               // of prowise
	RecentForm          Rates `toml:"recent_form"`           // of recent-form
}

// Rates is how fast an updater's ratings move. After n responses a rate K has become max(floor, K / (1 + Decay × n)),
// where a floor above K counts as K.
type Rates struct {
	StudentRate  float64 `toml:"student_rate"`  // K for abilities
	TaskRate     float64 `toml:"task_rate"`     // K for difficulties
	Decay        float64 `toml:"decay"`         // how fast both fall with each response
	StudentFloor float64 `toml:"student_floor"` // the least that a student's rate decays to
	TaskFloor    float64 `toml:"task_floor"`    // the least that a task's rate decays to
	Bound        float64 `toml:"bound"`         // ratings stay within ± this many logits
}

// The upper ends of the ranges of Rates.
const (
	maxRate  = 2
	maxDecay = 1
	maxBound = 10
)

// DefaultSettings returns settings that suit logs of any size.
func DefaultSettings() Settings {
	return Settings{
		Batch: BatchAttempt, CalibrateOn: FirstAttempts, Seed: 1, LearningOpportunities: 20,
		MathsGarden:         Rates{StudentRate: 0.1, TaskRate: 0.1, Bound: 8},
		MathsGardenAdaptive: Rates{StudentRate: 1, TaskRate: 1, Decay: 0.05, Bound: 8},
		MathsGardenTimed:    Rates{StudentRate: 0.75, TaskRate: 0.75, Decay: 0.05, Bound: 8}, // a timed score has 4/3 of the information
		Prowise:             Rates{StudentRate: 1, TaskRate: 1, Decay: 0.05, StudentFloor: 0.1, Bound: 8},
		RecentForm:          Rates{StudentRate: 0.75, TaskRate: 1, Decay: 0.12, StudentFloor: 0.03, TaskFloor: 0.01, Bound: 8},
	}
}

// Validate names the first key that is out of range.
func (s Settings) Validate() error {
	if s.Batch != BatchAttempt && s.Batch != BatchDay && s.Batch != BatchWeek {
		return fmt.Errorf("models.batch is %q; it must be attempt, day or week", s.Batch)
	}
	if s.CalibrateOn != FirstAttempts && s.CalibrateOn != AllAttempts {
		return fmt.Errorf("models.calibrate_on is %q; it must be first or all", s.CalibrateOn)
	}
	return cmp.Or(
		bounds.Check("models.learning_opportunities", s.LearningOpportunities, 3, 1000),
		bounds.Check("models.deadline_seconds", s.DeadlineSeconds, 0, 86_400),
		s.MathsGarden.validate("maths_garden"), s.MathsGardenAdaptive.validate("maths_garden_adaptive"),
		s.MathsGardenTimed.validate("maths_garden_timed"), s.Prowise.validate("prowise"), s.RecentForm.validate("recent_form"),
	)
}

func (r Rates) validate(model string) error {
	within := func(key string, value, low, high float64) error {
		return bounds.Check("models."+model+"."+key, value, low, high)
	}
	return cmp.Or(
		within("student_rate", r.StudentRate, 0, maxRate), within("task_rate", r.TaskRate, 0, maxRate),
		within("student_floor", r.StudentFloor, 0, maxRate), within("task_floor", r.TaskFloor, 0, maxRate),
		within("decay", r.Decay, 0, maxDecay), within("bound", r.Bound, 1, maxBound),
	)
}
