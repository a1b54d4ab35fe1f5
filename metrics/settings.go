package metrics

import (
	"cmp"
	"fmt"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/internal/bounds"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/metrics/internal/requirements"
	"example.com/pipeline/table"
)

// Settings are the tables of the settings file that shape the figures. Start from DefaultSettings.
type Settings struct {
	Models       estimate.Settings   `toml:"models"`
	Metrics      FigureSettings      `toml:"metrics"`
	Requirements RequirementSettings `toml:"requirements"`
	Findings     FindingSettings     `toml:"findings"`
	// Changes are those that users made to tasks. Whoever knows of more may append them, in any order.
	Changes []Change `toml:"changes"`
	// ReferenceGroup is the group that the others are set against. If empty, it is the one with the most students.
	ReferenceGroup Label `toml:"reference_group"`
}

// Change is an edit to a task, whose effect the report is to judge.
type Change struct {
	Task Label  `toml:"task"` // an id or a name
	Date Date   `toml:"date"` // the first day on which students met it
	Note string `toml:"note"`
}

type (
	// RequirementSettings are the requirements table of the settings file.
	RequirementSettings = requirements.Settings
	// FindingSettings are the findings table of the settings file.
	FindingSettings = findings.Settings
	// Acknowledgement puts a note on the findings that match all that it names.
	Acknowledgement = findings.Acknowledgement
	// Note is the owner, the note and the day of the fix that people gave a finding.
	Note = findings.Note
	// Label is the id or name of a task, a level or a phase in an Acknowledgement.
	Label = findings.Label
	// Date is the day of a Change, which the settings file may give with or without quotes.
	Date = toml.LocalDate
	// Mistake is the error for a setting that names a task or a group that the log lacks.
	Mistake = changes.Mistake
)

// AddedByHand begins the ID of a Note that has no finding. Its Subject may then name a task.
const AddedByHand = findings.AddedByHand

// FigureSettings are the metrics table of the settings file.
type FigureSettings struct {
	// TimeCapSeconds is the most that one attempt adds to solving hours and to a student's practice time.
	TimeCapSeconds float64 `toml:"time_cap_seconds"`
	// ClassSize is the fewest newcomers who count as a class when they begin together.
	ClassSize int `toml:"class_size"`
	// ClassMinutes is how close together a class begins.
	ClassMinutes float64 `toml:"class_minutes"`
	// DominantShare is the share of a week's attempts from which one student or class is pointed out.
	DominantShare float64 `toml:"dominant_share"`
	// FeaturedTasks is how many tasks get details of their own.
	FeaturedTasks int `toml:"featured_tasks"`
	// MaxGroups is how many groups get a row of their own; the smaller ones share one.
	MaxGroups int `toml:"max_groups"`
}

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings {
	return Settings{
		Models: estimate.DefaultSettings(), Requirements: requirements.DefaultSettings(), Findings: findings.DefaultSettings(),
		Metrics: FigureSettings{TimeCapSeconds: 3600, ClassSize: 5, ClassMinutes: 15, DominantShare: 0.25, FeaturedTasks: 100, MaxGroups: 500},
	}
}

// Validate names the first key that is out of its range.
func (s Settings) Validate() error {
	return cmp.Or(
		s.Models.Validate(),
		bounds.Check("metrics.time_cap_seconds", s.Metrics.TimeCapSeconds, 1, 1e9),
		bounds.Check("metrics.class_size", s.Metrics.ClassSize, 2, 1_000_000),
		bounds.Check("metrics.class_minutes", s.Metrics.ClassMinutes, 1, 120),
		bounds.Check("metrics.dominant_share", s.Metrics.DominantShare, 0.01, 1),
		bounds.Check("metrics.featured_tasks", s.Metrics.FeaturedTasks, 0, 100),
		bounds.Check("metrics.max_groups", s.Metrics.MaxGroups, 1, 100_000),
		s.Requirements.Validate(), s.Findings.Validate(), s.validateChanges(),
	)
}

func (s Settings) validateChanges() error {
	for i, change := range s.Changes {
		if change.Task == "" || change.Date == (Date{}) {
			return fmt.Errorf("changes %d: it needs a task and a date", i+1)
		}
	}
	return nil
}

func changeOf(fix changes.Declared) Change {
	return Change{Task: Label(fix.Task), Date: DateOf(fix.Day.ToTime()), Note: fix.Note}
}

// forFindings adds to the findings table the keys that stand at the top of the file.
func (s Settings) forFindings() FindingSettings {
	s.Findings.ReferenceGroup = string(s.ReferenceGroup)
	s.Findings.Declared = table.Map(s.Changes, func(c Change) changes.Declared {
		return changes.Declared{Task: string(c.Task), Day: arrow.Date32FromTime(c.Date.AsTime(time.UTC)), Note: c.Note}
	})
	return s.Findings
}

// DateOf is the Date of a day.
func DateOf(day time.Time) Date {
	return Date{Year: day.Year(), Month: int(day.Month()), Day: day.Day()}
}
