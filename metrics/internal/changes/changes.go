// Package changes follows each task through its history. It finds the steps in its success and its time, sets what came after
// each step or edit against what came before, and says which steps still last.
package changes

import (
	"cmp"
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Rules are the thresholds, as in the settings of findings.
type Rules struct {
	MinStudents, RecentDays           int
	Significance, MinGap, ChangeRatio float64
	Declared                          []Declared
}

// minSide is how many students it takes on either side of a change to say anything of it.
func (r Rules) minSide() float64 { return float64(r.MinStudents) / 2 }

// Input is a log with what is known of it.
type Input struct {
	Rules
	Log         *history.Log
	Calibration *estimate.Calibration
	Times       *contrast.Times
	Exits       contrast.Exits
	// AsOf is the last day that counts, which may be a quiet one.
	AsOf arrow.Date32
	// Tested lists the tasks to search for steps.
	Tested []int
	// Usual gives how much easier than it is a task would be if it were like its peers, with their variance, or Unknown.
	Usual func(task int) contrast.Estimate
}

// Aspect is what about a task can take a step.
type Aspect int

// The aspects.
const (
	Success Aspect = iota // of first tries
	Time                  // its log, over the solves that count
	aspects
)

// Worse is the sign of a change for the worse.
func (a Aspect) Worse() float64 { return [aspects]float64{Success: -1, Time: 1}[a] }

// Sides is what was observed before and after something.
type Sides struct{ Before, After contrast.Sums }

// Change is an edit or a step, with what came of it.
type Change struct {
	Task   int
	Day    arrow.Date32
	Source schema.ChangeSource
	Note   string
	contrast.Effects
	Tries, Solves, Stays Sides
	Verdict              schema.ChangeVerdict
	// Needed is how many more students a verdict of too early waits for. Where more would not help it is 0, and Caveat says why.
	Needed int
	Caveat string
}

// Set is what the tasks' histories show.
type Set struct {
	// Changes has the newest first.
	Changes []Change
	// Lasting and Drifts go by aspect.
	Lasting [aspects][]Lasting
	Drifts  [aspects]*Drift
	// Fresh is of success alone.
	Fresh []Fresh
	// Measures says how to read each aspect's sums, and Least what change in it is worth a finding.
	Measures [aspects]contrast.Measure
	Least    [aspects]float64

	whole   [aspects][]contrast.Sums
	settled [aspects]map[int]contrast.Sums
}

// Whole is a task's whole history.
func (s *Set) Whole(aspect Aspect, task int) contrast.Sums { return s.whole[aspect][task] }

// Settled is the part of a task's history that shows it as it is meant to be: since its last change, or before a step that
// still lasts.
func (s *Set) Settled(aspect Aspect, task int) (sums contrast.Sums, changed bool) {
	if sums, changed = s.settled[aspect][task]; changed {
		return sums, true
	}
	return s.Whole(aspect, task), false
}

// study is the work on one log.
type study struct {
	Input
	attempts history.Values
	// recent is the first of the last RecentDays.
	recent arrow.Date32
	// edits goes by task.
	edits  map[int][]turn
	tracks [aspects]*track
	// second has the second tries of those who failed the first.
	second []timeline
}

// Find follows a log's tasks. Without dates it only sums them up.
func Find(ctx context.Context, in Input) (*Set, error) {
	s := &study{Input: in, attempts: in.Log.Attempts.Values(), recent: in.AsOf + 1 - arrow.Date32(in.RecentDays)}
	var err error
	if s.edits, err = s.listEdits(); err != nil {
		return nil, err
	}
	s.follow()
	set := &Set{}
	for aspect, t := range s.tracks {
		set.Measures[aspect], set.Least[aspect], set.settled[aspect] = t.Measure, t.least, map[int]contrast.Sums{}
		set.whole[aspect] = table.Map(t.lines, func(line timeline) contrast.Sums { return line.total })
	}
	if !in.Log.Attempts.Calendar.Dated {
		return set, nil
	}
	var spans []around
	for task := range in.Log.Catalogue.Tasks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if turns := s.turnsOf(task); len(turns) > 0 {
			spans = append(spans, s.review(task, turns, set)...)
		}
	}
	set.Fresh = s.tracks[Success].fresh(set.settled[Success])
	s.compareLeaving(set.Changes, spans)
	slices.SortStableFunc(set.Changes, func(a, b Change) int { return cmp.Compare(b.Day, a.Day) })
	for aspect, t := range s.tracks {
		set.Drifts[aspect] = t.drift()
	}
	return set, nil
}

// review adds a task's changes and what lasts of them to the set, and returns the days that each change compares.
func (s *study) review(task int, turns []turn, set *Set) (spans []around) {
	var moved [aspects][]turn
	for aspect, t := range s.tracks {
		moved[aspect] = t.moving(task, turns)
		lasting, settled := t.outcome(task, moved[aspect])
		if lasting != nil && !s.Log.Catalogue.Tasks[task].Retired {
			set.Lasting[aspect] = append(set.Lasting[aspect], *lasting)
		}
		if len(moved[aspect]) > 0 {
			set.settled[aspect][task] = settled
		}
	}
	for _, at := range turns {
		neighbours := turns
		if at.source == schema.Detected { // an edit without effect must not cut short what showed the step
			neighbours = moved[at.leading()]
		}
		days := at.among(neighbours)
		set.Changes, spans = append(set.Changes, s.judge(task, at, days)), append(spans, days)
	}
	return spans
}
