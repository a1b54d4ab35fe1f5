package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// movedTogether returns the steps that were taken in one direction, at about one time and without an edit, if they are too many
// for a coincidence. They are in order of time.
func (s *survey) movedTogether(steps []changes.Lasting) (together []changes.Lasting) {
	const leastTasks, leastPercent = 6, 10
	for _, direction := range []float64{-1, 1} {
		alike := table.Filter(steps, func(step changes.Lasting) bool { return step.Shift*direction > 0 && step.Cause == "" })
		slices.SortStableFunc(alike, func(a, b changes.Lasting) int { return cmp.Compare(a.Since, b.Since) })
		first := 0
		for last := range alike {
			for int(alike[last].Since-alike[first].Since) > s.RecentDays {
				first++
			}
			if n := last + 1 - first; n >= max(leastTasks, len(s.tested)*leastPercent/100) && n >= len(together) {
				together = alike[first : last+1]
			}
		}
	}
	return together
}

func (s *survey) describeTogether(a aspect, steps []changes.Lasting) finding {
	now, before := changes.Pool(table.Map(steps, func(step changes.Lasting) changes.Sides { return step.Sides }))
	tasks, since := table.Map(steps, func(step changes.Lasting) int { return step.Task }), steps[len(steps)/2].Since
	slices.Sort(tasks)
	f := s.describeAudience(a, "About "+since.FormattedString(), fmt.Sprintf("%s at once (%s)", plural(len(tasks), "task"), s.names(tasks)), now, before)
	f.old, f.named = s.isOld(since), named(tasks)
	return f
}

func (s *survey) describeDrift(a aspect, d *changes.Drift) finding {
	return s.describeAudience(a, "In the last "+plural(s.RecentDays, "day"), count(d.Moved)+" of "+plural(d.Tasks, "task"), d.Now, d.Before)
}

func (s *survey) describeAudience(a aspect, when, where string, now, before float64) finding {
	isRecent := func(last contrast.Sighting) bool { return last.Day > s.asOf-arrow.Date32(s.RecentDays) }
	f := finding{
		subject: aboutNamed(schema.AboutAudience, ""), students: len(table.Filter(s.exits.Last, isRecent)), severity: schema.Low,
		evidence: fmt.Sprintf("%s %s %s on %s, from %s to %s, which points to the audience rather than the tasks.",
			when, a.name, byDirection(now-before, "rose", "fell"), where, a.show(before), a.show(now)),
		action: "Leave the tasks as they are until you know who came (a new class or school?) and whether the system as a whole changed.",
	}
	if (now-before)*a.Worse() > 0 {
		f.severity = schema.Medium
	}
	return f
}
