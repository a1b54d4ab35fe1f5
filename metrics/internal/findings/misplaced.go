package findings

import (
	"fmt"

	"example.com/pipeline/table/schema"
)

// findMisplaced looks for tasks much harder or easier than the rest of their level, or without one much harder than their peers.
func findMisplaced(s *survey, known explained) []finding {
	var findings []finding
	for _, o := range append(s.outliers(known, s.difficulty, s.MinGap, twoSided), s.unlevelledOutliers()...) {
		f := s.about(o.task)
		f.covered, f.explains = !known.isSound(o.task), explanation{difficulty: !o.lead, harderBy: o.value}
		f.severity = schema.Low
		if o.value > 0 {
			f.severity = graded(o.value, s.MinGap)
		}
		f.lead, f.sureness = o.lead, o.sureness
		success, usual := s.successOf(o.task), s.successIfEasier(o.task, o.gap)
		f.claimShift(points(success), points(usual), -o.gap)
		f.named, f.peers = o.named, Peers{Concept: o.concept, Difficulty: s.difficulty(o.task).value - o.gap, Success: usual}
		f.evidence = fmt.Sprintf("It is %s than %s: first-try success is %s (%s), where %s would be usual for them.",
			harderBy(o.gap), o.against, percent(success), plural(f.students, "student"), percent(usual))
		f.action = s.remedy(o.task, o.value)
		findings = append(findings, f)
	}
	return findings
}

// successIfEasier is the share of a task's students who would solve it at the first try if it were so many logits easier.
// The other tasks' own shares would mislead, since an adaptive system gives them to other students.
func (s *survey) successIfEasier(task int, logits float64) float64 {
	t := &s.byTask[task]
	modelled := t.expectedSuccess()
	flattening := t.slope.weight / (t.students() * modelled * (1 - modelled)) // the more the students differ, the less their share moves
	return logistic(proportionOf(t.first, 0).excess() + logits*flattening)
}
