package changes

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// observationsPerCut lets a task's quiet days share a cut in a large log. Up to a handful of observations blur no date that a
// search could tell, and more are needed only to bound the memory.
func observationsPerCut(attempts int) float64 {
	const usualCuts, mostCuts, handful = 100_000, 400_000, 10
	return float64(max(1+attempts/mostCuts, min(attempts/usualCuts, handful)))
}

// follow goes through the log once, and sets each try against what its student's other attempts lead one to expect.
func (s *study) follow() {
	a, tasks, days := &s.attempts, len(s.Log.Catalogue.Tasks), s.listDays()
	cohorts := s.newcomers(days)
	abilities, eases := cohorts.Abilities(s.Calibration), contrast.Eases(s.Calibration)
	times := s.Times.Within(cohorts)
	blank := func() []timeline { return slices.Repeat([]timeline{{day: dawn, due: dawn}}, tasks) }
	first, second, timed := blank(), blank(), blank()
	enough, exact := observationsPerCut(len(a.Task)), s.exactDays()
	for task, tries := range s.Calibration.Responses {
		cuts := min(len(days), int(float64(tries)/enough)+1+len(exact[task]))
		first[task].cuts = make([]cut, 0, cuts)
	}
	// By student: the task of the latest failed first try, until it is tried again.
	awaitingRetry := slices.Repeat([]int32{history.None}, len(abilities))
	for _, d := range days {
		today := func(lines []timeline, task int32) *contrast.Sums {
			line := &lines[task]
			if line.day != d.day {
				line.openDay(d.day, enough, &exact[task])
			}
			return &line.total
		}
		for i := d.from; i < d.to; i++ {
			task, outcome, who, awaited := a.Task[i], a.Solved[i], &abilities[a.Student[i]], &awaitingRetry[a.Student[i]]
			if !a.IsFirstTry(i) {
				if *awaited == task {
					*awaited = history.None
					today(second, task).AddOutcome(outcome, who.Chance(eases[task], 0), float64(who.Doubt))
				}
				continue
			}
			today(first, task).AddOutcome(outcome, who.Chance(eases[task], outcome), float64(who.Doubt))
			if outcome == 0 {
				*awaited = task
			} else if times.Counts(i) {
				logTime := times.Log(i)
				today(timed, task).AddAmount(logTime, times.PaceWithout(i, logTime))
			}
		}
	}
	for task := range tasks {
		first[task].closeDay()
		second[task].closeDay()
		timed[task].closeDay()
	}
	s.second, s.tracks = second, [aspects]*track{s.newTrack(Success, first), s.newTrack(Time, timed)}
}

// dayOfAttempts is those from one index up to, but without, another.
type dayOfAttempts struct {
	day      arrow.Date32
	from, to int
}

// listDays divides the attempts, in order. One that was resumed on a later day stays among those with which it began.
func (s *study) listDays() (days []dayOfAttempts) {
	if s.attempts.Day == nil {
		return []dayOfAttempts{{to: len(s.attempts.Task)}}
	}
	earliest := never
	for i, day := range slices.Backward(s.attempts.Day) {
		if day < earliest {
			earliest, days = day, append(days, dayOfAttempts{day: day, to: i + 1})
		}
		days[len(days)-1].from = i
	}
	slices.Reverse(days)
	return days
}

// newcomers makes a cohort of those who began in each week, since an audience drifts.
func (s *study) newcomers(days []dayOfAttempts) contrast.Cohorts {
	calendar := s.Log.Attempts.Calendar
	cohorts := contrast.Cohorts{Count: max(1, calendar.Weeks()), Of: make([]int32, len(s.Calibration.Ability))}
	for _, d := range slices.Backward(days) {
		week := int32(calendar.WeekOf(d.day))
		for _, student := range s.attempts.Student[d.from:d.to] {
			cohorts.Of[student] = week
		}
	}
	return cohorts
}

// exactDays lists, by task, the days on which a comparison is known to turn.
func (s *study) exactDays() [][]arrow.Date32 {
	exact := slices.Repeat([][]arrow.Date32{{s.recent}}, len(s.Log.Catalogue.Tasks))
	for task, edits := range s.edits {
		for _, edit := range edits {
			exact[task] = append(slices.Clip(exact[task]), edit.from, edit.to)
		}
	}
	return exact
}
