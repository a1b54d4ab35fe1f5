package findings

import (
	"fmt"
	"math"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// suspectSlumps asks of each task whether it broke in the last days. That is taken to be a tenth as common as a fault of any age.
func (s *survey) suspectSlumps() []suspicion {
	const rarity = 10
	return table.Map(s.changes.Fresh, func(fresh changes.Fresh) suspicion {
		u := s.newSuspicion(fresh.Task).with(fresh.Shift.Times(-1), brokenGap*s.MinGap)
		u.prior -= math.Log(rarity)
		return u
	})
}

// slumps gives the leads on tasks whose success has just fallen, among too few students to confirm a step.
func (s *survey) slumps() (findings []finding) {
	for i, u := range s.suspectSlumps() {
		if !s.isLead(u) {
			continue
		}
		fresh, f := s.changes.Fresh[i], s.about(u.task)
		f.students, f.severity, f.lead, f.sureness = int(fresh.After.Count), schema.Medium, true, u.logOdds()
		f.claimLess(points(fresh.After.Mean()), points(fresh.Before.Mean()))
		f.evidence = fmt.Sprintf("In the last %s first-try success is %s (%s) against %s before: %s, allowing for who tried it.",
			plural(s.RecentDays, "day"), percent(fresh.After.Mean()), plural(f.students, "student"), percent(fresh.Before.Mean()),
			harderBy(-fresh.Shift.Value))
		f.action = "Try the task yourself, and look for a change to it, its hints or the way students reach it."
		findings = append(findings, f)
	}
	return findings
}
