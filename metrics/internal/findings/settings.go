package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/pipeline/internal/bounds"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/table"
)

// Settings are the [findings] table of the settings file.
type Settings struct {
	MinStudents  int     `toml:"min_students"` // how many must have tried a task before it is tested
	Significance float64 `toml:"significance"` // the chance of a false alarm from sampling, for each kind over all tasks
	MinGap       float64 `toml:"min_gap"`      // the least difference in difficulty worth reporting, in logits
	SlowRatio    float64 `toml:"slow_ratio"`   // how many times as long as its level a slow task takes
	ChangeRatio  float64 `toml:"change_ratio"` // the factor by which a changed task's time has risen or fallen
	RecentDays   int     `toml:"recent_days"`  // the days that are set against a task's history
	AbsentDays   int     `toml:"absent_days"`  // how long a student must be away to have left for good
	IdleSeconds  float64 `toml:"idle_seconds"` // a longer attempt was idle, and its time is set aside
	MaxTasks     int     `toml:"max_tasks"`    // how many findings about tasks are listed

	MinSlope        float64 `toml:"min_slope"`        // the least gain from an opportunity that counts as learning, in logits
	MasteredSuccess float64 `toml:"mastered_success"` // the success after mastery from which that practice is spare
	SpinningShare   float64 `toml:"spinning_share"`   // the least share of a concept's students who spin their wheels that is reported
	MaxConcepts     int     `toml:"max_concepts"`     // how many concepts get findings of their own, for each kind

	Acknowledge []Acknowledgement `toml:"acknowledge"` // findings that are known, with a note each
	Notes       []Note            `toml:"-"`           // what people typed into earlier fix lists

	// These come from the top of the file.
	Declared       []changes.Declared `toml:"-"`
	ReferenceGroup string             `toml:"-"`
}

// Acknowledgement puts a note on the findings that match all that it names.
type Acknowledgement struct {
	ID      string `toml:"id"`
	Kind    string `toml:"kind"`
	Task    Label  `toml:"task"`  // an id or a name
	Level   Label  `toml:"level"` // a label or a name; without Task, it matches findings about the level itself
	Phase   Label  `toml:"phase"`
	Concept Label  `toml:"concept"`
	Note    string `toml:"note"`
}

// Label is text that the settings file may also give as a number.
type Label string

// UnmarshalText takes the value as it was written.
func (l *Label) UnmarshalText(text []byte) error {
	*l = Label(text)
	return nil
}

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings {
	return Settings{
		MinStudents: 20, Significance: 0.05, MinGap: 1, SlowRatio: 2, ChangeRatio: 1.5,
		RecentDays: 14, AbsentDays: 14, IdleSeconds: 3600, MaxTasks: 75,
		MinSlope: 0.05, MasteredSuccess: 0.95, SpinningShare: 0.25, MaxConcepts: 5,
	}
}

// Validate names the first key that is out of its range.
func (s Settings) Validate() error {
	err := cmp.Or(
		bounds.Check("findings.min_students", s.MinStudents, 5, 1_000_000),
		bounds.Check("findings.significance", s.Significance, 0.0001, 0.2),
		bounds.Check("findings.min_gap", s.MinGap, 0.1, 10),
		bounds.Check("findings.slow_ratio", s.SlowRatio, 1.1, 100),
		bounds.Check("findings.change_ratio", s.ChangeRatio, 1.1, 100),
		bounds.Check("findings.recent_days", s.RecentDays, 1, 365),
		bounds.Check("findings.absent_days", s.AbsentDays, 1, 365),
		bounds.Check("findings.idle_seconds", s.IdleSeconds, 10, 604_800),
		bounds.Check("findings.max_tasks", s.MaxTasks, 1, 1_000_000),
		bounds.Check("findings.min_slope", s.MinSlope, 0.001, 1),
		bounds.Check("findings.mastered_success", s.MasteredSuccess, 0.6, 0.999),
		bounds.Check("findings.spinning_share", s.SpinningShare, 0.01, 0.99),
		bounds.Check("findings.max_concepts", s.MaxConcepts, 1, 10_000),
	)
	for i, a := range s.Acknowledge {
		err = cmp.Or(err, a.validate(i+1))
	}
	return err
}

func (a Acknowledgement) validate(number int) error {
	names := table.Map(kinds, func(k kind) string { return string(k.name) })
	switch {
	case a.Kind != "" && !slices.Contains(names, a.Kind):
		return fmt.Errorf("findings.acknowledge %d: kind is %q; it must be one of %s", number, a.Kind, strings.Join(names, ", "))
	case a.ID == "" && a.Kind == "" && a.Task == "" && a.Level == "" && a.Concept == "":
		return fmt.Errorf("findings.acknowledge %d: it needs an id, a kind, a task, a level or a concept", number)
	case strings.TrimSpace(a.Note) == "":
		return fmt.Errorf("findings.acknowledge %d: it needs a note", number)
	}
	return nil
}

// minSubset is how many of a task's students must be recent, have solved or have failed, for the kinds that count only those.
func (s Settings) minSubset() float64 { return float64(s.MinStudents) / 2 }
