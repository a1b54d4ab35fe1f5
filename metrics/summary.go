package metrics

import (
	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// summaryTable is the whole log in one row.
func (f *figures) summaryTable(week *thisWeek) *table.Table {
	total, account := one(f.total.Outcomes), f.account()
	return schema.SummaryTable.New(
		schema.AsOf.With(f.date(f.LastDay)),
		schema.FirstDay.With(f.date(f.FirstDay)),
		attemptsColumn(total), solvedColumn(total), successColumn(total),
		schema.Students.With(one(howMany(f.byStudent, wasAttempted))),
		schema.StudentsSolved.With(one(howMany(f.byStudent, func(s tally.Tries) bool { return s.Solved > 0 }))),
		schema.Tasks.With(one(howMany(f.shownTasks(), func(shown bool) bool { return shown }))),
		schema.TasksAttempted.With(one(howMany(f.byTask, wasAttempted))),
		schema.Rejected.With(one(account.Rejected)),
		schema.Skipped.With(one(account.Skipped)),
		schema.Superseded.With(one(account.Superseded)),
		schema.Withdrawn.With(one(account.Withdrawn)),
		schema.PartialCredit.With(one(account.Partial)),
		table.Integer("lost_times", "Lost times", lostTimesMeaning, one(account.LostTimes)),
		schema.Findings.With(one(f.findings.Open)),
		schema.NewFindings.With(one(f.findings.New)),
		schema.TasksTested.With(one(f.findings.TasksTested)),
		schema.RetryShare.With(one(share(f.total.Attempts-f.total.First.Attempts, f.total.Attempts))),
		schema.FirstTryRatio.With(one(f.total.First.Ratio())), schema.EventualRatio.With(one(f.total.EventualRatio())),
		schema.MedianTime.With(one(f.times.overall)),
	).Add(f.scaleColumns()...).Add(week.summaryColumns()...).Add(f.scopeColumns()...)
}

// account sums up the files.
func (s *source) account() (all history.File) {
	for _, file := range s.log.Files {
		all.Rejected += file.Rejected
		// Older catalogues are superseded too, but that says nothing of the attempts.
		if file.Role == history.RoleAttempts {
			all.Skipped += file.Skipped
			all.Superseded += file.Superseded
			all.Withdrawn += file.Withdrawn
			all.Partial += file.Partial
			all.LostTimes += file.LostTimes
		}
	}
	return all
}

func (f *figures) scaleColumns() []table.Column {
	c, guided, followed := f.calibration, 0, 0
	for _, phase := range f.mastery.Phases {
		guided, followed = guided+phase.Guided, followed+phase.Followed
	}
	return []table.Column{
		schema.Reliability.With(one(c.StudentReliability)),
		schema.TaskReliability.With(one(c.TaskReliability)),
		table.Logits("ability_sd", "Spread of ability", "The standard deviation of the students' true abilities.", one(c.AbilitySD)),
		table.Integer("linked_sets", "Linked sets", "How many sets of tasks share no student. Above 1, some difficulties cannot be compared.",
			one(c.LinkedSets)),
		table.Ratio("tutor_followed_ratio", "Followed the tutor", "The share of attempts that were in the phase where the tutor had the student.",
			one(share(followed, guided))),
		schema.LevelsUnordered.With(one(f.log.Catalogue.Unordered)),
		schema.SortedByOutcome.With(one(f.isSortedByOutcome())),
		schema.TimeZone.With(one(f.log.Zone.String())),
	}
}

func (w *thisWeek) summaryColumns() []table.Column {
	student, class := w.topShares()
	return []table.Column{
		schema.WeekStart.With(w.source.date(w.source.LastDay - arrow.Date32(w.days-1))),
		table.Ratio("week_top_student_share", "Busiest student", "The largest share of this week's attempts that one student made.", one(student)),
		table.Ratio("week_top_class_share", "Busiest class",
			"The largest share of this week's attempts that one class made. A class is a burst of students who began together.", one(class)),
		schema.WeekDominance.With(one(w.dominanceNote())),
	}
}

// date is a summary's day, which is undefined without dates.
func (s *source) date(day arrow.Date32) []arrow.Date32 {
	if !s.Dated {
		day = table.Missing
	}
	return one(day)
}

func one[T any](value T) []T { return []T{value} }

func howMany[T any](rows []T, counts func(T) bool) (n int) {
	for _, row := range rows {
		if counts(row) {
			n++
		}
	}
	return n
}
