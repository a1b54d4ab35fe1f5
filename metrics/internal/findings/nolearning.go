package findings

import (
	"fmt"

	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// findNoLearning looks for concepts whose success does not rise with practice, even at the same task.
func findNoLearning(s *survey, _ explained) []finding {
	return s.testConcepts(conceptTest{
		eligible: table.Filter(s.curves.Concepts, func(c *curves.Concept) bool { return c.IsOrderFree && !c.IsTied() && !c.IsKnown() }),
		passes: func(pool concepts, z float64) bool {
			if len(pool) == 1 && pool[0].Verdict != schema.NotLearnt {
				return false
			}
			return curves.Pool(pool, (*curves.Concept).Plain).IsFlat(s.MinSlope, z) && curves.Pool(pool, (*curves.Concept).SameTask).IsFlat(s.MinSlope, z)
		},
		harm:     func(c *curves.Concept) float64 { return float64(c.Opportunities) },
		describe: describeNoLearning,
	})
}

func describeNoLearning(pool concepts) finding {
	// A concept that most students keep failing is worse than one that they mostly get right.
	const lowSuccess = 0.6
	var students, solved int32
	for _, c := range pool {
		for _, point := range c.Curve {
			students, solved = students+point.Students, solved+point.Solved
		}
	}
	success, slope := float64(solved)/float64(students), curves.Pool(pool, (*curves.Concept).SameTask)
	f := finding{severity: schema.Medium, students: pool.students()}
	if success < lowSuccess {
		f.severity = schema.High
	}
	gain := "Allowing for who the students are and which tasks they met, an opportunity adds " + slope.String() + "."
	if len(pool) > 1 {
		f.evidence = fmt.Sprintf("Taken together, %s show no gain from practice, at %s success. %s", pool.name(), percent(success), gain)
		f.action = "Check the feedback and hints that these tasks give after an error, and teach the concepts before they are practised."
		return f
	}
	c := pool[0]
	f.evidence = fmt.Sprintf("Practice does not help: over the first %d opportunities of %s, success is %s and does not clearly rise. %s",
		c.Last, plural(c.Students, "student"), percent(success), gain)
	f.action = "Add a worked example, or feedback that explains the error. If its tasks take different skills, split the concept."
	return f
}
