// Package findings reads a log and its calibration, and says what to fix: tasks that are misplaced, slow, changed,
// undiscriminating or abandoned, levels out of order, uneven phases, and trouble with the data.
package findings

import (
	"context"

	"example.com/pipeline/history"
)

// kinds lists the detectors. A task's fault has several symptoms, so the order matters: a kind that explains a task's
// difficulty says so (survey.explained), and the later kinds allow for that.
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
	find func(*survey) []finding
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
	covered bool
}

// Week is the history up to some day, with its calibration. Slices go by the log's task and student indexes, and hold NaN
// for those without attempts.
type Week struct {
	Attempts history.Attempts
	// Tries has a value for each attempt. Its lowest bit marks a student's first try at a task.
	Tries []uint8
	// LocalSE is the error of a difficulty without the part that its neighbours share, which cancels between them.
	Difficulty, LocalSE []float64
	// Ability and AbilitySE are the mean and standard deviation of each student's posterior.
	Ability, AbilitySE []float64
	AbilitySD          float64
	// LinkedSet is equal for tasks whose difficulties can be compared; nil means that all can.
	LinkedSet []int32
}

// Detected is what one week's history shows.
type Detected struct {
	catalogue history.Catalogue
	findings  []finding
	tested    int
	abandoned []int32
}

// Detect looks for every kind of finding in one week's history: the whole log, or the log until a week before its end.
func Detect(ctx context.Context, log *history.Log, week Week, settings Settings) (*Detected, error) {
	s, err := newSurvey(ctx, log, week, settings)
	if err != nil {
		return nil, err
	}
	detected := &Detected{catalogue: log.Catalogue, tested: len(s.tested), abandoned: s.abandoned()}
	for _, k := range kinds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, f := range k.find(s) {
			f.kind = k.name
			detected.findings = append(detected.findings, f)
		}
	}
	s.countReach(detected.findings)
	return detected, nil
}
