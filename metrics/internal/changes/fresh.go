package changes

import (
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// Fresh is a task's last days against the rest of its history, however little they differ.
type Fresh struct {
	Task int
	Sides
	// Shift is beyond the one that all tasks share. Its variance includes how far sound tasks wander.
	Shift contrast.Estimate
}

// fresh compares the tasks that have enough students on both sides, and no known change.
func (t *track) fresh(changed map[int]contrast.Sums) (all []Fresh) {
	days, active := t.lastDaysAndBefore(), t.active
	shifts := table.Map(active, func(task int) contrast.Estimate { return t.withSecondTries(task, days, t.plainGap(task, days)) })
	common := contrast.Median(shifts).Widened(spreadOf(shifts))
	for i, task := range active {
		if _, known := changed[task]; !known && shifts[i].IsKnown() {
			all = append(all, Fresh{task, t.lines[task].sides(days), shifts[i].Minus(common)})
		}
	}
	return all
}
