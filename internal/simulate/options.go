// Package simulate makes practice logs whose truth is known: as weekly exports on disk, or in memory for tests.
package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/pipeline/internal/bounds"
)

// Options describe a simulated log. The tags make them the flags of `pipeline simulate`.
type Options struct {
	Attempts int     `default:"160000" help:"Exact number of attempts."`
	Students int     `help:"Approximate number of students (default: one for every 20 attempts, or 45 from a million on)."`
	Tasks    int     `help:"Number of tasks (default: 81, fewer for a tiny log, 2000 from a million attempts on)."`
	Levels   int     `help:"Number of levels, of three phases each (default: one for every 9 tasks, at most 20)."`
	Concepts int     `help:"Number of concepts that students learn, each at its own rate (default: none, or 12 with --selection mastery)."`
	Weeks    int     `help:"Number of weekly exports (default: 12, or 52 from 10 million attempts on)."`
	Start    string  `default:"2025-01-06" placeholder:"DATE" help:"First day of the log (default: 2025-01-06)."`
	Seed     uint64  `default:"1" help:"The same seed and options give the same files."`
	Spread   float64 `default:"0.3" help:"Standard deviation of difficulty within a phase, in logits."`
	Rise     float64 `default:"3.5" help:"How much harder the last level is than the first, in logits."`
	Step     float64 `default:"0" help:"How much harder each phase of a level is than the one before, in logits."`

	Selection string  `default:"auto" enum:"auto,sequence,random,information,tutor,mastery" help:"How tasks are chosen: sequence, random, information (maximum, under --updater), tutor, mastery (of one concept after another), or auto (mastery with faults of concepts, else the tutor up to 200 tasks and information beyond)."`
	Updater   string  `default:"maths-garden-adaptive" help:"The updater whose ratings guide --selection information."`
	Wander    float64 `default:"0" help:"Share of tasks that students pick for themselves, at random."`

	Retries  float64 `default:"0.2" help:"Chance of trying the same task again straight after a failure."`
	Learning float64 `default:"0" help:"Ability gained with practice in the long run, in logits; half of it in 20 attempts."`
	Dropout  float64 `default:"3" help:"How many times as likely a student is to leave for good after a failure as after a success."`
	Classes  float64 `default:"0.3" help:"Share of students who arrive together with a school class."`
	Groups   int     `help:"Number of groups; adds a group column."`
	Efforts  bool    `help:"Add the edits and executions columns."`

	Drift float64 `default:"0" help:"How much abler the last day's newcomers are than the first day's, in logits."`

	Edits     []float64 `placeholder:"LOGITS" help:"Edits halfway through, one for each number: a task becomes so many logits easier, and the catalogue renames it."`
	Arms      string    `default:"none" enum:"none,student,attempt" help:"Make the groups the arms of an experiment, drawn for each student (or class), or for each attempt."`
	ArmEffect float64   `default:"0" help:"How many logits easier every task is in the last arm."`

	Faults []string `placeholder:"KIND" help:"Faults to plant, one for each mention: misplaced, slow, changed, undiscriminating, dropout, level-order, uneven-phase, data, no-learning, over-practised, wheel-spinning, unfair."`

	Format     string `default:"csv" enum:"csv,parquet" help:"Format of the attempts: csv or parquet."`
	Cumulative bool   `help:"Every export holds all the attempts so far."`
	Name       string `default:"simulated" help:"What the exports' folders are called, before the date."`
}

// The ways of selecting a task.
const (
	SelectAuto        = "auto"
	SelectSequence    = "sequence"
	SelectRandom      = "random"
	SelectInformation = "information"
	SelectTutor       = "tutor"
	SelectMastery     = "mastery"
)

// DefaultOptions returns the defaults of the flags.
func DefaultOptions() Options {
	return Options{
		Attempts: 160_000, Start: "2025-01-06", Seed: 1, Spread: 0.3, Rise: 3.5,
		Selection: SelectAuto, Updater: "maths-garden-adaptive",
		Retries: 0.2, Dropout: 3, Classes: 0.3,
		Arms: NoArms, Format: "csv", Name: "simulated",
	}
}

// sized fills in what was left to follow from the number of attempts.
func (o Options) sized() Options {
	perStudent, tasks, weeks := 20, min(81, max(3, o.Attempts/40)), 12
	if o.Attempts >= 1_000_000 {
		perStudent, tasks = 45, 2000
	}
	if o.Attempts >= 10_000_000 {
		weeks = 52
	}
	if o.Selection == SelectAuto && len(o.conceptFaults()) > 0 {
		o.Selection = SelectMastery
	}
	if o.Selection == SelectMastery { // one bank, with enough tasks and time for a whole curve
		const usualConcepts = 12
		o.Concepts, o.Levels = cmp.Or(o.Concepts, min(usualConcepts, cmp.Or(o.Tasks, usualConcepts))), cmp.Or(o.Levels, 1)
		perStudent, tasks = 50, learningOpportunities*o.Concepts
	}
	o.Students = cmp.Or(o.Students, max(1, o.Attempts/perStudent))
	o.Tasks = cmp.Or(o.Tasks, max(tasks, o.Levels, o.Concepts))
	o.Levels = cmp.Or(o.Levels, min(20, max(1, o.Tasks/9)))
	o.Weeks = cmp.Or(o.Weeks, weeks)
	if o.Selection == SelectAuto {
		o.Selection = SelectTutor
		if o.Tasks > 200 { // the tutor would leave most of so many tasks unseen
			o.Selection = SelectInformation
		}
	}
	return o
}

// Validate names the first flag that is out of its range.
func (o Options) Validate() error {
	o = o.sized()
	err := cmp.Or(
		bounds.Check("--attempts", o.Attempts, 1, 2_000_000_000),
		bounds.Check("--students", o.Students, 1, o.Attempts),
		bounds.Check("--tasks", o.Tasks, 1, 1_000_000),
		bounds.Check("--levels", o.Levels, 1, o.Tasks),
		bounds.Check("--concepts", o.Concepts, 0, min(o.Tasks, 10_000)),
		bounds.Check("--weeks", o.Weeks, 1, 1040),
		bounds.Check("--groups", o.Groups, 0, 10_000),
		bounds.Check("--spread", o.Spread, 0, 5),
		bounds.Check("--rise", o.Rise, 0, 10),
		bounds.Check("--step", o.Step, 0, 5),
		bounds.Check("--wander", o.Wander, 0, 1),
		bounds.Check("--retries", o.Retries, 0, 1),
		bounds.Check("--learning", o.Learning, 0, 10),
		bounds.Check("--dropout", o.Dropout, 1, 100),
		bounds.Check("--classes", o.Classes, 0, 0.9),
		oneOf("selection", o.Selection, SelectSequence, SelectRandom, SelectInformation, SelectTutor, SelectMastery),
		oneOf("updater", o.Updater, updaterNames()...),
		oneOf("format", o.Format, "csv", "parquet"),
		bounds.Check("--drift", o.Drift, -5, 5),
		o.validateFaults(), o.validateEdits(), o.validateArms(),
	)
	if err != nil {
		return err
	}
	if start, err := time.Parse(time.DateOnly, o.Start); err != nil || start.Year() < 1990 || start.Year() > 2200 {
		return fmt.Errorf("--start is %q; it must be a date from 1990 to 2200, like 2025-01-06", o.Start)
	}
	if o.Name == "" || strings.ContainsAny(o.Name, `/\`) || o.Name[0] == '.' {
		return fmt.Errorf("--name is %q; it must be a folder's name, with no slash or leading dot", o.Name)
	}
	return nil
}

func oneOf(flag, value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("--%s is %q; it must be one of %s", flag, value, strings.Join(choices, ", "))
}
