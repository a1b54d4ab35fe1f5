package changes

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/metrics/internal/contrast"
)

// follow sets each try against what its student's other attempts lead one to expect.
func (s *study) follow() {
	days := s.listDays()
	cohorts, r := s.newcomers(days), s.newRecorder(days)
	abilities, eases := cohorts.Abilities(s.Calibration), contrast.Eases(s.Calibration)
	first := r.recordOutcomes(s.attempts.FirstTries(), abilities, eases)
	s.second = r.recordOutcomes(s.secondTries(), abilities, eases)
	s.tracks = [aspects]*track{s.newTrack(Success, first), s.newTrack(Time, r.recordTimes(s.Times.Within(cohorts)))}
}

// recordOutcomes judges a first try without its own outcome, and a second without the failure before it.
func (r *recorder) recordOutcomes(rows rowset.Set, abilities []contrast.Ability, eases []float64) []timeline {
	students, tasks, solved, tries := r.attempts.Student, r.attempts.Task, r.attempts.Solved, r.attempts.Tries
	lines := r.blankLines(rows)
	for _, d := range r.days {
		for i := range rows.Within(d.From, d.To) {
			task, outcome, who := tasks[i], solved[i], &abilities[students[i]]
			r.sumsOf(task).AddOutcome(outcome, who.Chance(eases[task], outcome&tries[i]&history.FirstTry), float64(who.Doubt))
		}
		r.closeDay(d.Day, lines)
	}
	return lines
}

func (r *recorder) recordTimes(times *contrast.Times) []timeline {
	students, tasks, lines := r.attempts.Student, r.attempts.Task, r.blankLines(times.Counted)
	for _, d := range r.days {
		for i := range times.Counted.Within(d.From, d.To) {
			task, logTime := tasks[i], times.Log(i)
			r.sumsOf(task).AddAmount(logTime, times.PaceWithout(students[i], task, logTime))
		}
		r.closeDay(d.Day, lines)
	}
	return lines
}

// secondTries marks the first retry of the task at which a student last failed a first try.
func (s *study) secondTries() rowset.Set {
	students, tasks, solved, tries := s.attempts.Student, s.attempts.Task, s.attempts.Solved, s.attempts.Tries
	second := rowset.New(len(tasks))
	// By student: that task plus 1, or 0 once it is tried again. The flags are factors, since branches on them can't be predicted.
	awaited := make([]int32, len(s.Calibration.Ability))
	for i, student := range students {
		task, isFirst, before := tasks[i]+1, int32(tries[i]&history.FirstTry), awaited[student]
		isFailedFirst, isSecond := isFirst&^int32(solved[i]), rowset.OneIf(before == task)&^isFirst
		awaited[student] = isFailedFirst*task + (1-isFailedFirst-isSecond)*before
		second.AddIf(i, isSecond)
	}
	return second
}

// listDays divides the attempts, in order. One that was resumed on a later day stays among those with which it began.
func (s *study) listDays() (days []history.DayRun) {
	if s.attempts.Day == nil {
		return []history.DayRun{{To: len(s.attempts.Task)}}
	}
	for run := range history.DayRuns(s.attempts.Day) {
		for len(days) > 0 && days[len(days)-1].Day >= run.Day {
			run.From, days = days[len(days)-1].From, days[:len(days)-1]
		}
		days = append(days, run)
	}
	return days
}

// newcomers makes a cohort of those who began in each week, since an audience drifts.
func (s *study) newcomers(days []history.DayRun) contrast.Cohorts {
	calendar := s.Log.Attempts.Calendar
	cohorts := contrast.Cohorts{Count: max(1, calendar.Weeks()), Of: make([]int32, len(s.Calibration.Ability))}
	for _, d := range slices.Backward(days) {
		week := int32(calendar.WeekOf(d.Day))
		for _, student := range s.attempts.Student[d.From:d.To] {
			cohorts.Of[student] = week
		}
	}
	return cohorts
}
