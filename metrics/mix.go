package metrics

import "math"

// taskMix is what a week's tasks predict of its success, from their record before it.
type taskMix struct {
	// successes are those predicted of the attempts; known counts the attempts at tasks that have a record.
	successes       float64
	attempts, known int32
}

// add takes one task. One that is too new for a record counts with the success that it has by the end of the week.
func (m *taskMix) add(before, during outcomes) {
	const shortestRecord = 5
	if during.attempts == 0 {
		return
	}
	if before.attempts >= shortestRecord {
		m.known += during.attempts
	} else {
		before.merge(during)
	}
	m.successes += float64(during.attempts) * before.ratio()
	m.attempts += during.attempts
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

func (c *Counts) weeklyMixes() []taskMix {
	mixes, before := make([]taskMix, c.weeks()), make([]outcomes, len(c.tasks))
	for _, cell := range c.calendar.taskWeeks {
		mixes[cell.week].add(before[cell.task], cell.outcomes)
		before[cell.task].merge(cell.outcomes)
	}
	return mixes
}

// windowMixes takes each task's attempts in each window, and works back from its record of all time.
func (c *Counts) windowMixes(byTask [][windowCount]outcomes) (mixes [windowCount]taskMix) {
	for task, windows := range byTask {
		before := c.byTask[task].outcomes
		for i, during := range windows {
			before = outcomes{before.attempts - during.attempts, before.solved - during.solved}
			mixes[i].add(before, during)
		}
	}
	return mixes
}
