package metrics

import (
	"slices"
	"sort"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
)

// weekPass counts the students' windows, one student after another. A student's rows lie far apart in the columns, so it reads as
// few of those as it can.
type weekPass struct {
	*counts
	records history.Records
	days    int32
	from    arrow.Date32
	// firstRow is the first attempt in any window, and firstLate the first that would be late in each.
	firstRow  uint32
	firstLate [windowCount]uint32
	// Both go by task.
	tried       []firstTry
	taskWindows [][windowCount]tally.Outcomes
}

// firstTry is the latest first try at a task. Its student is counted from 1, so that the zero value is nobody's.
type firstTry struct{ student, window int32 }

// newWeekPass is for so many windows of so many days.
func (c *counts) newWeekPass(covered, days int) *weekPass {
	p := &weekPass{
		counts: c, records: c.log.Attempts.Records(), days: int32(days), from: c.LastDay - arrow.Date32(covered*days-1),
		tried: make([]firstTry, len(c.tasks)), taskWindows: make([][windowCount]tally.Outcomes, len(c.tasks)),
	}
	p.firstRow = uint32(slices.IndexFunc(c.attempts.Day, func(day arrow.Date32) bool { return day >= p.from }))
	starts, length := c.attempts.Start, arrow.Timestamp(days)*dayHours*secondsPerHour*microseconds
	for index := range covered {
		latest := starts[len(starts)-1] - arrow.Timestamp(index)*length
		p.firstLate[index] = uint32(sort.Search(len(starts), func(i int) bool { return starts[i] > latest }))
	}
	return p
}

func (p *weekPass) windowOf(day arrow.Date32) int32 { return int32(p.LastDay-day) / p.days }

func (p *weekPass) count(student int32) (all windows) {
	if first := p.activity.stays[student].first; first >= p.from {
		all[p.windowOf(first)].newcomers = 1
	}
	rows, record := p.log.Attempts.OfStudent(int(student)), p.records.Of(int(student))
	for k, i := range rows {
		if i < p.firstRow || p.attempts.Day[i] < p.from {
			continue
		}
		index, response := p.windowOf(p.attempts.Day[i]), record[k]
		task, solved := &p.byTask[response.Task()], float64(response.Solved())
		w, try := &all[index], firstTry{student + 1, index}
		w.active = 1
		p.taskWindows[response.Task()][index].Add(response.Solved())
		w.all.add(trials{1, solved, task.Ratio()})
		if seconds, known := p.time(int(i)); known {
			w.seconds += solved * min(float64(seconds), p.settings.TimeCapSeconds)
		}
		if i >= p.firstLate[index] {
			w.late++
		}
		if response.Tries()&history.FirstTry != 0 {
			p.tried[response.Task()] = try
			w.first.add(trials{1, solved, task.First.Ratio()})
			w.eventual.add(trials{1, 0, task.EventualRatio()})
		}
		if response.Tries()&history.SolvedBefore == 0 && p.tried[response.Task()] == try {
			w.eventual.successes += solved
		}
	}
	return all
}
