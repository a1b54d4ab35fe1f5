// Package findings reads a log and its calibration, and says what to fix: tasks that are misplaced, slow, changed,
// miskeyed, undiscriminating or abandoned, levels out of order, uneven phases, concepts that are not learnt or are practised too long,
// and trouble with the data.
package findings

import (
	"context"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/answers"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/metrics/internal/suspects"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// kinds lists the detectors, causes before their symptoms: each is told what the findings of those before it explain.
var kinds = []kind{
	{schema.NoLearning, findNoLearning},
	{schema.WheelSpinning, findWheelSpinning},
	{schema.OverPractised, findOverPractised},
	{schema.Changed, findChanged},
	{schema.Miskeyed, findMiskeyed},
	{schema.Undiscriminating, findUndiscriminating},
	{schema.Unfair, findUnfair},
	{schema.UnevenPhase, findUneven},
	{schema.Misplaced, findMisplaced},
	{schema.Slow, findSlow},
	{schema.Dropout, findDropout},
	{schema.LevelOrder, findLevelOrder},
	{schema.Suspect, findSuspects},
	{schema.DataTrouble, findDataTrouble},
}

type kind struct {
	name schema.FindingKind
	find func(*survey, explained) []finding
}

// graded is high for an effect of twice the least that is reported.
func graded(effect, least float64) schema.FindingSeverity {
	if effect >= 2*least {
		return schema.High
	}
	return schema.Medium
}

type finding struct {
	kind schema.FindingKind // Detect sets it
	subject
	severity         schema.FindingSeverity
	evidence, action string
	// students is how many it affects. Where reach is set, Detect counts those who tried any of these tasks.
	students int
	reach    []int
	// named are the tasks that its sentences name, and peers the figures that they set its task against.
	named []int
	peers Peers
	// An old finding is a step of long ago, and ranks below the other sure ones.
	old bool
	// A finding whose version differs from last week's is new.
	version int
	// A dormant finding is covered, unless it was open a week earlier.
	dormant bool
	// A covered finding is not shown, because another one says it better. It is not gone either.
	covered bool
	// A refuted finding is dropped, because its own evidence does not show it.
	refuted bool
	// A lead is probable rather than sure. The sureness is in log odds, and 0 in the kinds that do not measure it.
	lead     bool
	sureness float64
	explains explanation
}

// Detected is what one log shows.
type Detected struct {
	catalogue    history.Catalogue
	findings     []finding
	tested       int
	abandoned    []int32
	typicalTimes []float64
	answers      []answers.Task
	suspects     suspects.Result
	changes      []changes.Change
	groups       *groups.Comparison
}

// Bare is all that Compare needs of an earlier week. The rest would keep that week's attempts in memory.
func (d *Detected) Bare() *Detected { return &Detected{catalogue: d.catalogue, findings: d.findings} }

// Detect looks for every kind of finding in a history, or in a selection from it, given its index, calibration and curves.
func Detect(
	ctx context.Context, log *history.Log, responses *estimate.Responses, calibration *estimate.Calibration, learning *curves.Set, settings Settings,
) (*Detected, error) {
	s, err := newSurvey(ctx, log, responses, calibration, settings)
	if err != nil {
		return nil, err
	}
	s.curves = learning
	s.answers, s.suspects = answers.Count(log, calibration), suspects.Find(log, len(s.abilities), s.times, s.IdleSeconds)
	detected := &Detected{catalogue: log.Catalogue, tested: len(s.tested), changes: s.changes.Changes, groups: s.groups}
	detected.answers, detected.suspects = s.answers, s.suspects
	detected.typicalTimes = s.typicalTimes()
	if s.Dated {
		detected.abandoned = table.Map(s.byTask, func(t sums) int32 { return t.left.Failed() })
	}
	for _, k := range kinds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, f := range k.find(s, explainedBy(detected.findings)) {
			f.kind = k.name
			if f.lead {
				f.evidence += leadNote
			}
			if !f.refuted {
				detected.findings = append(detected.findings, f)
			}
		}
	}
	detected.findings = s.shortlist(detected.findings)
	s.countReach(detected.findings)
	s.quoteWrongAnswers(detected.findings)
	return detected, nil
}
