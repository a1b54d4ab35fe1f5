package schema

import (
	"cmp"
)

// FindingKind is what sort of trouble a finding is.
type FindingKind string

// The kinds of finding.
const (
	Misplaced        FindingKind = "misplaced"
	Slow             FindingKind = "slow"
	Changed          FindingKind = "changed"
	Undiscriminating FindingKind = "undiscriminating"
	Dropout          FindingKind = "dropout"
	LevelOrder       FindingKind = "level-order"
	UnevenPhase      FindingKind = "uneven-phase"
	NoLearning       FindingKind = "no-learning"
	OverPractised    FindingKind = "over-practised"
	WheelSpinning    FindingKind = "wheel-spinning"
	Miskeyed         FindingKind = "miskeyed"
	Suspect          FindingKind = "suspect"
	Unfair           FindingKind = "unfair"
	DataTrouble      FindingKind = "data"
)

var kindTitles = map[FindingKind]string{
	Misplaced: "Misplaced", Slow: "Slow", Unfair: "Unfair", Changed: "Changed", Undiscriminating: "Ability does not help",
	Dropout: "Students leave", LevelOrder: "Out of order", UnevenPhase: "Uneven", DataTrouble: "Data",
	NoLearning: "No learning", OverPractised: "Over-practised", WheelSpinning: "Wheel-spinning",
	Miskeyed: "Answer key", Suspect: "Unusual accounts",
}

// Title is the kind in plain words, or else its name.
func (k FindingKind) Title() string { return cmp.Or(kindTitles[k], string(k)) }

// FindingAbout is the type of a finding's subject.
type FindingAbout string

// The types of subject.
const (
	AboutTask     FindingAbout = "task"
	AboutTasks    FindingAbout = "tasks" // those that the list has no room for
	AboutLevel    FindingAbout = "level"
	AboutPhase    FindingAbout = "phase"
	AboutConcept  FindingAbout = "concept"
	AboutConcepts FindingAbout = "concepts" // several, taken together
	AboutGroup    FindingAbout = "group"
	AboutAudience FindingAbout = "audience"
	AboutAccounts FindingAbout = "accounts"
	AboutData     FindingAbout = "data"
)

// FindingSeverity grades a finding by the size of its effect.
type FindingSeverity string

// The severities.
const (
	Low    FindingSeverity = "low"
	Medium FindingSeverity = "medium"
	High   FindingSeverity = "high"
)

// FindingStatus sets a finding against the history of a week earlier.
type FindingStatus string

// The statuses.
const (
	New        FindingStatus = "new"
	Continuing FindingStatus = "continuing"
	Gone       FindingStatus = "gone"
)

// Direction sets a measure against the usual week. It is empty where there is none.
type Direction string

// The directions.
const (
	Up          Direction = "up"
	Down        Direction = "down"
	WithinNoise Direction = "~"
)

// MeasureUnit is what a row of this_week holds.
type MeasureUnit string

// The units of a measure.
const (
	AsCount MeasureUnit = ""
	AsRatio MeasureUnit = "ratio"
	AsHours MeasureUnit = "hours"
)

// RequirementVerdict is how a requirement fared.
type RequirementVerdict string

// The verdicts on a requirement.
const (
	Met           RequirementVerdict = "met"
	NotMet        RequirementVerdict = "not met"
	TooFewCases   RequirementVerdict = "too few cases"
	NotMeasurable RequirementVerdict = "not measurable"
	NoVerdict     RequirementVerdict = "" // as there is no target
)

// LearningVerdict is what a concept's learning curve shows.
type LearningVerdict string

// The verdicts on a concept, from the worst.
const (
	NotLearnt      LearningVerdict = "no learning"
	StillHard      LearningVerdict = "still hard"
	FlatOrHarder   LearningVerdict = "no learning, or harder tasks"
	AlreadyKnown   LearningVerdict = "already known"
	Unclear        LearningVerdict = "unclear"
	LearntOrEasier LearningVerdict = "learning, or easier tasks"
	Learnt         LearningVerdict = "learning"
	TooLittleData  LearningVerdict = "too little data"
)

// LearningVerdicts lists the verdicts in that order.
func LearningVerdicts() []LearningVerdict {
	return []LearningVerdict{NotLearnt, StillHard, FlatOrHarder, AlreadyKnown, Unclear, LearntOrEasier, Learnt, TooLittleData}
}

// EffortKind is what a row of task_efforts counts.
type EffortKind string

// The kinds of effort.
const (
	Edits      EffortKind = "edits"
	Executions EffortKind = "executions"
)

// Topic is what a row of against_everyone is about.
type Topic string

// The topics.
const (
	AllTasks     Topic = "all"
	LevelTopic   Topic = "level"
	ConceptTopic Topic = "concept"
)

// ChangeSource is how a change came to be known.
type ChangeSource string

// The sources of a change.
const (
	Detected      ChangeSource = "detected"
	FromCatalogue ChangeSource = "catalogue"
	Declared      ChangeSource = "declared"
)

// ChangeVerdict is what a change did to first-try success.
type ChangeVerdict string

// The verdicts on a change.
const (
	Easier   ChangeVerdict = "easier"
	Harder   ChangeVerdict = "harder"
	NoChange ChangeVerdict = "no change to speak of"
	TooEarly ChangeVerdict = "too early"
)

// Basis is how a group is compared with the reference.
type Basis string

// The bases of a comparison.
const (
	BetweenStudents Basis = "between students"
	WithinStudents  Basis = "within students"
	// WithinStudentsOwnTasks can't allow for the tasks, so its effect includes their difficulty.
	WithinStudentsOwnTasks Basis = "within students, at other tasks"
	NoBasis                Basis = "no students or tasks in common"
)
