package changes

import (
	"example.com/pipeline/metrics/internal/contrast"
)

// compareLeaving sets, for each change, the share of its task's students who left there after it against that before. Each is
// expected to leave as often as on all tasks in that week, since recent students have had less time to come back.
func (s *study) compareLeaving(changes []Change, spans []around) {
	if len(changes) == 0 {
		return
	}
	a, calendar, exits := &s.attempts, s.Log.Attempts.Calendar, s.Exits
	rates := exits.Rates(calendar.Weeks(), func(i int) int { return calendar.WeekOf(a.Day[i]) })
	ofTask := make([][]int, len(s.Log.Catalogue.Tasks))
	for i, c := range changes {
		ofTask[c.Task] = append(ofTask[c.Task], i)
	}
	for i := range exits.Cases.All() {
		for _, change := range ofTask[a.Task[i]] {
			if day, stays := a.Day[i], &changes[change].Stays; spans[change].before.contains(day) {
				stays.Before.AddOutcome(exits.Left(i), rates[calendar.WeekOf(day)], 0)
			} else if spans[change].after.contains(day) {
				stays.After.AddOutcome(exits.Left(i), rates[calendar.WeekOf(day)], 0)
			}
		}
	}
	for i := range changes {
		c := &changes[i]
		c.Leaving = contrast.Unknown()
		if before, after := c.Stays.Before, c.Stays.After; min(before.Count, after.Count) >= s.minSide() && before.Observed+after.Observed >= contrast.LeastLeavers {
			c.Leaving = contrast.Measure{}.Gap(after, before)
		}
	}
}
