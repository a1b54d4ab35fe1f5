// Package findings reads a log and its calibration, and says what to fix: tasks that are misplaced, slow, changed,
// undiscriminating or abandoned, levels out of order, uneven phases, and trouble with the data.
package findings

import (
	"context"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// kinds lists the detectors, causes before their symptoms: each is told what the findings of those before it explain.
var kinds = []kind{
	{"changed", findChanged},
	{"undiscriminating", findUndiscriminating},
	{"uneven-phase", findUneven},
	{"misplaced", findMisplaced},
	{"slow", findSlow},
	{"dropout", findDropout},
	{"level-order", findLevelOrder},
	{"data", findDataTrouble},
}

type kind struct {
	name string
	find func(*survey, explained) []finding
}

type severity string

const (
	high   severity = "high"
	medium severity = "medium"
	low    severity = "low"
)

// graded is high for an effect of twice the least that is reported.
func graded(effect, least float64) severity {
	if effect >= 2*least {
		return high
	}
	return medium
}

// subject is what a finding is about, and so what identifies it from one week to the next.
type subject struct {
	kind               string
	task, level, phase int // or history.None
	topic              string
}

func aboutLevel(level, phase int) subject {
	return subject{task: history.None, level: level, phase: phase}
}

func aboutLog(topic string) subject {
	return subject{task: history.None, level: history.None, phase: history.None, topic: topic}
}

type finding struct {
	subject
	severity         severity
	evidence, action string
	// students is how many it affects. Where reach is set, Detect counts those who tried any of these tasks.
	students int
	reach    []int
	// A finding whose version differs from last week's is new.
	version int
	// A covered finding is not shown, because another one says it better. It is not gone either.
	covered  bool
	explains explanation
}

// Detected is what one log shows.
type Detected struct {
	catalogue history.Catalogue
	findings  []finding
	tested    int
	abandoned []int32
}

// Detect looks for every kind of finding in a history, or in a selection from it, given its calibration.
func Detect(ctx context.Context, log *history.Log, calibration *estimate.Calibration, settings Settings) (*Detected, error) {
	s, err := newSurvey(ctx, log, calibration, settings)
	if err != nil {
		return nil, err
	}
	detected := &Detected{catalogue: log.Catalogue, tested: len(s.tested)}
	if s.dated {
		detected.abandoned = table.Map(s.byTask, func(t sums) int32 { return t.left.Failed() })
	}
	for _, k := range kinds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, f := range k.find(s, explainedBy(detected.findings)) {
			f.kind = k.name
			detected.findings = append(detected.findings, f)
		}
	}
	s.countReach(detected.findings)
	return detected, nil
}
