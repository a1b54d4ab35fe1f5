package findings

import (
	"fmt"

	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// findUndiscriminating looks for tasks whose success rises with the students' standing far less than the others' does.
func findUndiscriminating(s *survey, known explained) []finding {
	shortfalls, least := s.slopes.shortfalls, s.slopes.usual*(1-flatSlope)
	test := s.newScreen(least, min(s.slopes.spread, least*usualSpread), shortfalls, contrast.OneSided)

	var findings []finding
	for i, suspicion := range s.suspectFlat() {
		shortfall := shortfalls[i]
		if sure := test.Passes(shortfall.Estimate); shortfall.Value >= least && (sure || s.isLead(suspicion)) {
			f := s.describeFlat(shortfall.task)
			f.covered, f.explains.difficulty = !known.isSound(f.task), sure
			f.lead, f.sureness = !sure, s.newSuspicion(f.task).with(shortfall.Widened(s.slopes.spread), s.slopes.usual).logOdds()
			findings = append(findings, f)
		}
	}
	return findings
}

// suspectFlat sets no slope at all against the usual one.
func (s *survey) suspectFlat() []suspicion {
	return table.Map(s.slopes.shortfalls, func(r reading) suspicion { return s.newSuspicion(r.task).with(r.Estimate, s.slopes.usual) })
}

func (s *survey) describeFlat(task int) finding {
	// In a task that hardly tells students apart, the halves differ by less than this part of what is usual.
	const flatDifference = 2.0 / 3
	// From this many points on, a difference does not read as hardly any.
	const plainPoints = 10
	p, f := &s.profiles[task], s.about(task)
	low, high := p[weaker], p[stronger]
	usualWeaker, usualStronger := p.usual()
	difference, usual := points(high.Ratio())-points(low.Ratio()), points(usualStronger)-points(usualWeaker)
	f.claimLess(difference+roundingPoints, usual*flatDifference)
	f.claimLess(0, usual)
	f.severity = schema.Medium
	verdict := "Strong students do hardly better here than weak ones"
	if difference <= 0 {
		f.severity, verdict = schema.High, "Strong students do no better here than weak ones"
	} else if difference >= plainPoints {
		verdict = "Strong students have less of a lead here than is usual"
	}
	f.evidence = fmt.Sprintf("%s: %s of the %s stronger solve it at the first try and %s of the %s weaker, where %s and %s would be usual.",
		verdict, percent(high.Ratio()), count(int(high.Attempts)), percent(low.Ratio()), count(int(low.Attempts)),
		percent(usualStronger), percent(usualWeaker))
	f.action = "Check it for a wrong answer key, unclear wording or a way to pass by luck."
	return f
}
