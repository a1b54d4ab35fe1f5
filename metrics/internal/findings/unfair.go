package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	// mostUnfair is how many tasks get a finding. The task_groups table has the others.
	mostUnfair = 10
	// From manyGroups on, as with classes that were each taught other things, a group must also stand out among the rest.
	manyGroups = 10
)

// findUnfair looks for tasks that one group finds harder or easier than other students of the same ability. Each group is set
// against all the others, since the luck of a small reference would make every one of them differ.
func findUnfair(s *survey, known explained) []finding {
	if s.groups == nil {
		return nil
	}
	cells := table.Filter(s.groups.Cells, func(c groups.Cell) bool { return c.AgainstOthers.IsKnown() && !s.Tasks[c.Task].Retired })
	effects, tested := table.Map(cells, func(c groups.Cell) contrast.Estimate { return c.AgainstOthers }), map[int]bool{}
	for _, c := range cells {
		tested[c.Group] = true
	}
	spread := 0.0
	if len(tested) >= manyGroups {
		spread = contrast.Spread(effects)
	}
	test := contrast.NewScreen(s.Significance, groups.Moderate, spread, effects, contrast.TwoSided)
	test.SpreadCritical = test.Critical
	// Of two groups each mirrors the other, and the one to name is that for which the task is harder.
	clarity := func(c groups.Cell) float64 { return c.AgainstOthers.Z() - math.Copysign(0.5, c.AgainstOthers.Value) }
	cells = slices.DeleteFunc(cells, func(c groups.Cell) bool { return !test.Passes(c.AgainstOthers) })
	slices.SortStableFunc(cells, func(a, b groups.Cell) int { return cmp.Compare(clarity(b), clarity(a)) })

	var findings []finding
	reported, shown := map[int]bool{}, 0
	for _, c := range cells {
		if reported[c.Task] {
			continue
		}
		reported[c.Task] = true
		f := s.describeUnfair(c)
		if f.covered = !known.isSound(c.Task) || shown == mostUnfair; !f.covered {
			shown++
		}
		findings = append(findings, f)
	}
	return findings
}

func (s *survey) describeUnfair(c groups.Cell) finding {
	f, effect := s.about(c.Task), c.AgainstOthers
	f.name, f.students, f.severity = s.groups.Names[c.Group], int(c.Tries.Count), schema.Low
	if effect.Value < 0 {
		f.severity = schema.Medium
		if groups.Class(effect) == "C" {
			f.severity = schema.High
		}
	}
	f.evidence = fmt.Sprintf("It is %s for group %s than for other students of the same ability: first-try success is %s (%s), where %s would be usual for them.",
		harderBy(-effect.Value), f.name, percent(c.Tries.Mean()), plural(f.students, "student"), percent(c.Tries.Shifted(-effect.Value)))
	f.action = "Look for wording, context or prior knowledge that the groups do not share. If that is what the task should test, acknowledge this finding."
	return f
}
