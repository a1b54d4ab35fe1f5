package findings

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// concepts is one concept, or several that are pooled.
type concepts []*curves.Concept

func (pool concepts) sum(count func(*curves.Concept) int) (total int) {
	for _, c := range pool {
		total += count(c)
	}
	return total
}

// students is the fewest that there can be.
func (pool concepts) students() int {
	return slices.Max(table.Map(pool, func(c *curves.Concept) int { return c.Students }))
}

// name is "this concept", or like "12 concepts (a, b, c and 9 more)".
func (pool concepts) name() string {
	if len(pool) == 1 {
		return "this concept"
	}
	return plural(len(pool), "concept") + " (" + series(pool, func(c *curves.Concept) string { return c.Concept }) + ")"
}

// conceptTest is a kind of finding about concepts.
type conceptTest struct {
	// eligible is the concepts that the kind can judge.
	eligible concepts
	// passes asks that sampling can't explain the fault, at z standard errors.
	passes func(pool concepts, z float64) bool
	// harm ranks the concepts that pass.
	harm     func(*curves.Concept) float64
	describe func(pool concepts) finding
}

// testConcepts reports the worst concepts that pass, one by one, and any further ones together. Where there are no further
// ones it pools all the others, which lets a small class show what none of its concepts can alone.
func (s *survey) testConcepts(test conceptTest) []finding {
	critical := func(tests int) float64 { return -distuv.UnitNormal.Quantile(s.Significance / float64(max(1, tests))) }
	byHarm := slices.Clone(test.eligible)
	slices.SortStableFunc(byHarm, func(a, b *curves.Concept) int { return cmp.Compare(test.harm(b), test.harm(a)) })
	isTested := func(c *curves.Concept) bool { return c.Students >= curves.LeastStudents }
	z := critical(len(table.Filter(byHarm, isTested)))

	var findings []finding
	var further, others concepts
	for _, c := range byHarm {
		if !isTested(c) || !test.passes(concepts{c}, z) {
			others = append(others, c)
			continue
		}
		f := test.describe(concepts{c})
		f.subject, f.explains = aboutNamed(schema.AboutConcept, c.Concept), explanation{concept: c}
		if f.covered = len(findings) >= s.MaxConcepts; f.covered {
			further = append(further, c)
		}
		findings = append(findings, f)
	}
	switch {
	case len(further) == 1:
		findings[len(findings)-1].covered = false
	case len(further) > 1:
		findings = append(findings, pooled(test, further, "Beside the concepts with a finding of their own, further ones share this fault. "))
	case len(others) > 1 && others.students() >= curves.LeastStudents && test.passes(others, critical(2)):
		findings = append(findings, pooled(test, others, ""))
	}
	return findings
}

func pooled(test conceptTest, pool concepts, opening string) finding {
	f := test.describe(pool)
	f.subject, f.evidence, f.students = aboutNamed(schema.AboutConcepts, ""), opening+f.evidence, 0
	for _, c := range pool {
		f.reach = append(f.reach, c.Tasks...)
	}
	return f
}

// lowerBound is Wilson's, of a share whose cases come from some students. Two cases of one student have a correlation.
func lowerBound(events, cases, students int, correlation, z float64) float64 {
	if cases == 0 {
		return 0
	}
	p := float64(events) / float64(cases)
	n := float64(cases) / (1 + correlation*max(0, float64(cases)/float64(students)-1))
	return (p + z*z/(2*n) - z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))) / (1 + z*z/n)
}

// conceptGroups sets apart, in each level, the tested tasks of each concept with a finding, which may all be easier or harder
// than the rest for that one reason.
func (s *survey) conceptGroups(known explained) (groups [][]int) {
	const leastTasks = 3
	taken := make([]bool, len(s.Tasks))
	for _, c := range known.concepts {
		byLevel := make([][]int, len(s.Levels))
		for _, task := range c.Tasks {
			if level := s.Tasks[task].Level; level != history.None && !taken[task] {
				if _, isTested := slices.BinarySearch(s.byLevel[level], task); isTested {
					byLevel[level] = append(byLevel[level], task)
				}
			}
		}
		for level, group := range byLevel {
			if len(group) >= leastTasks && len(s.byLevel[level])-len(group) >= leastTasks {
				groups = append(groups, group)
				for _, task := range group {
					taken[task] = true
				}
			}
		}
	}
	return groups
}
