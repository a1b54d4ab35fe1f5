package changes

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/metrics/internal/contrast"
)

// observationsPerCut lets a task's quiet days share a cut in a large log. Up to a handful of observations blur no date that a
// search could tell, and more are needed only to bound the memory.
func observationsPerCut(attempts int) float64 {
	const usualCuts, mostCuts, handful = 100_000, 400_000, 10
	return float64(max(1+attempts/mostCuts, min(attempts/usualCuts, handful)))
}

// recorder draws the tasks' timelines a day at a time.
type recorder struct {
	*study
	days   []history.DayRun
	enough float64 // observations for a cut
	// exact lists, by task, the days on which a comparison is known to turn.
	exact [][]arrow.Date32
	// today has each task's sums of the day in hand, and met marks the tasks that have any.
	today []contrast.Sums
	met   rowset.Set
}

func (s *study) newRecorder(days []history.DayRun) *recorder {
	tasks := len(s.Log.Catalogue.Tasks)
	r := &recorder{
		study: s, days: days, enough: observationsPerCut(len(s.attempts.Task)), exact: slices.Repeat([][]arrow.Date32{{s.recent}}, tasks),
		today: make([]contrast.Sums, tasks), met: rowset.New(tasks),
	}
	for task, edits := range s.edits {
		for _, edit := range edits {
			r.exact[task] = append(slices.Clip(r.exact[task]), edit.from, edit.to)
		}
	}
	return r
}

// sumsOf is where a task's observations of the day in hand are added.
func (r *recorder) sumsOf(task int32) *contrast.Sums {
	r.met.Add(int(task))
	return &r.today[task]
}

// closeDay moves the day's sums into the timelines.
func (r *recorder) closeDay(day arrow.Date32, lines []timeline) {
	for task := range r.met.All() {
		line := &lines[task]
		if day >= line.due || line.total.Count-line.cutAt >= r.enough {
			line.cut(day, r.exact[task])
		}
		line.total.AddClump(&r.today[task])
		r.today[task] = contrast.Sums{}
	}
	clear(r.met)
}

// blankLines have room for their cuts side by side, so that going through the tasks in order reads memory in order.
func (r *recorder) blankLines(rows rowset.Set) []timeline {
	room, all := make([]int32, len(r.today)), 0
	for i := range rows.All() {
		room[r.attempts.Task[i]]++
	}
	for task, observations := range room {
		room[task] = min(observations, int32(len(r.days)), observations/int32(r.enough)+1+int32(len(r.exact[task])))
		all += int(room[task])
	}
	lines, cuts := make([]timeline, len(room)), make([]cut, all)
	for task, n := range room {
		lines[task], cuts = timeline{due: dawn, cuts: cuts[:0:n]}, cuts[n:]
	}
	return lines
}
