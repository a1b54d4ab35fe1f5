package findings

import "fmt"

// findMisplaced looks for tasks much harder or easier than the rest of their level.
func findMisplaced(s *survey) []finding {
	var findings []finding
	for _, o := range s.outliers(s.difficulty, s.MinGap, 2) {
		f := s.about(o.task)
		f.covered, s.explained[o.task], s.misplacedBy[o.task] = s.explained[o.task], true, o.value
		f.severity = low
		if o.value > 0 {
			f.severity = graded(o.value, s.MinGap)
		}
		f.evidence = fmt.Sprintf("It is %s than %s: first-try success is %s (%s) against %s.",
			harderBy(o.gap), o.against, percent(s.successOf(o.task)), plural(f.students, "student"), percent(s.successOf(o.others...)))
		f.action = s.remedy(o.task, o.value)
		findings = append(findings, f)
	}
	return findings
}
