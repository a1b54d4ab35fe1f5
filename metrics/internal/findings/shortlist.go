package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// leadNote ends the evidence of a lead.
const leadNote = " This is a lead: a sound task now and then looks like this."

// byRank puts the sure findings first, by how many students they affect but old steps last, and then the leads, the surest first.
func byRank(a, b finding) int {
	if a.lead || b.lead {
		return bySureness(a, b)
	}
	return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(b.students, a.students))
}

// tier puts old damage after what is fresh, and steps for the better after that.
func (f finding) tier() int {
	switch {
	case !f.old:
		return 0
	case f.severity != schema.Low:
		return 1
	}
	return 2
}

// bySureness goes by the students in the kinds that have no measure of it.
func bySureness(a, b finding) int {
	switch {
	case a.lead && !b.lead:
		return 1
	case b.lead && !a.lead:
		return -1
	}
	return cmp.Or(cmp.Compare(b.sureness, a.sureness), cmp.Compare(b.students, a.students))
}

// shortlist keeps the findings about tasks to a number that a person would read. The kinds take turns, so that a common fault
// does not hide a rare one, and each gives its surest first. What is left of a kind is covered by one finding.
func (s *survey) shortlist(findings []finding) []finding {
	coverLesserLeads(findings)
	queues, longest := make([][]*finding, len(kinds)), 0
	for k, kind := range kinds {
		for i := range findings {
			if f := &findings[i]; f.kind == kind.name && f.about == schema.AboutTask && !f.covered {
				queues[k] = append(queues[k], f)
			}
		}
		slices.SortStableFunc(queues[k], func(a, b *finding) int { return bySureness(*a, *b) })
		longest = max(longest, len(queues[k]))
	}
	room := s.MaxTasks
	for turn := range longest {
		for _, queue := range queues {
			if turn < len(queue) {
				queue[turn].covered = room <= 0
				room--
			}
		}
	}
	var summaries []finding
	for _, queue := range queues {
		if further := table.Filter(queue, func(f *finding) bool { return f.covered }); len(further) > 0 {
			summaries = append(summaries, s.describeFurther(further))
		}
	}
	return append(findings, summaries...)
}

// coverLesserLeads leaves a task a lead only if it has no surer finding.
func coverLesserLeads(findings []finding) {
	surest := map[subject]int{}
	for i, f := range findings {
		if best, seen := surest[f.subject]; !f.covered && (!seen || bySureness(f, findings[best]) < 0) {
			surest[f.subject] = i
		}
	}
	for i, f := range findings {
		if f.lead && surest[f.subject] != i {
			findings[i].covered = true
		}
	}
}

func (s *survey) describeFurther(further []*finding) finding {
	tasks := table.Map(further, func(f *finding) int { return f.task })
	return finding{
		kind: further[0].kind, subject: aboutNamed(schema.AboutTasks, ""), reach: tasks, named: named(tasks),
		severity: schema.Low, lead: true, sureness: math.Inf(-1),
		evidence: fmt.Sprintf("The list of %s has no room for %s of this kind: %s.",
			plural(s.MaxTasks, "task finding"), plural(len(tasks), "further task"), s.names(tasks)),
		action: "Mend the listed tasks first, or raise findings.max_tasks to see the rest.",
	}
}
