package metrics

import (
	"math"

	"example.com/pipeline/metrics/internal/tally"
)

// taskMix is what a week's tasks predict of its success, from their record before it.
type taskMix struct {
	// successes are those predicted of the attempts; known counts the attempts at tasks that have a record.
	successes       float64
	attempts, known int32
}

// add takes one task. One that is too new for a record counts with the success that it has by the end of the week.
func (m *taskMix) add(before, during tally.Outcomes) {
	const shortestRecord = 5
	if during.Attempts == 0 {
		return
	}
	if before.Attempts >= shortestRecord {
		m.known += during.Attempts
	} else {
		before.Merge(during)
	}
	m.successes += float64(during.Attempts) * before.Ratio()
	m.attempts += during.Attempts
}

func (m *taskMix) merge(other taskMix) {
	m.successes += other.successes
	m.attempts += other.attempts
	m.known += other.known
}

// expected is undefined where it would mostly be the week's own success.
func (m taskMix) expected() float64 {
	if m.known < m.attempts-m.known {
		return math.NaN()
	}
	return share(m.successes, float64(m.attempts))
}

func (c *counts) weeklyMixes() []taskMix {
	mixes, before := make([]taskMix, c.Weeks()), make([]tally.Outcomes, len(c.tasks))
	for _, cell := range c.activity.taskWeeks {
		mixes[cell.week].add(before[cell.task], cell.Outcomes)
		before[cell.task].Merge(cell.Outcomes)
	}
	return mixes
}

// windowMixes takes each task's attempts in each window, and works back from its record of all time.
func (c *counts) windowMixes(byTask [][windowCount]tally.Outcomes) (mixes [windowCount]taskMix) {
	for task, windows := range byTask {
		before := c.byTask[task].Outcomes
		for i, during := range windows {
			before = tally.Outcomes{Attempts: before.Attempts - during.Attempts, Solved: before.Solved - during.Solved}
			mixes[i].add(before, during)
		}
	}
	return mixes
}
