package findings

import (
	"fmt"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table/schema"
)

// findMisplaced looks for tasks much harder or easier than the rest of their level, or without one much harder than their peers.
func findMisplaced(s *survey, known explained) []finding {
	var findings []finding
	for _, o := range append(s.outliers(known, s.difficulty, s.MinGap, contrast.TwoSided), s.unlevelledOutliers()...) {
		f := s.about(o.task)
		f.covered, f.explains = !known.isSound(o.task), explanation{difficulty: !o.lead, harderBy: o.Value}
		f.severity = schema.Low
		if o.Value > 0 {
			f.severity = graded(o.Value, s.MinGap)
		}
		f.lead, f.sureness = o.lead, o.sureness
		success, usual := s.settledTries(o.task).Mean(), s.successIfEasier(o.task, o.gap)
		f.claimShift(points(success), points(usual), -o.gap)
		f.named, f.peers = o.named, Peers{Concept: o.concept, Difficulty: s.difficulty(o.task).Value - o.gap, Success: usual}
		f.evidence = fmt.Sprintf("It is %s than %s: first-try success is %s (%s), where %s would be usual for them.",
			harderBy(o.gap), o.against, percent(success), plural(int(s.settledTries(o.task).Count), "student"), percent(usual))
		f.action = s.remedy(o.task, o.Value)
		findings = append(findings, f)
	}
	return findings
}

// settledTries is a task's first tries as it is meant to be, which is all of them unless it has changed.
func (s *survey) settledTries(task int) contrast.Sums {
	tries, _ := s.changes.Settled(changes.Success, task)
	return tries
}

// successIfEasier is the share of a task's students who would solve it at the first try if it were so many logits easier.
// The other tasks' own shares would mislead, since an adaptive system gives them to other students.
func (s *survey) successIfEasier(task int, logits float64) float64 {
	return s.settledTries(task).Shifted(logits)
}
