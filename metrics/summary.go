package metrics

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Summary is the whole log in one row.
func (f *Figures) Summary(week *Week) *table.Table {
	total, account := one(f.total.outcomes), f.account()
	return schema.SummaryTable.New(
		schema.AsOf.With(one(f.asOf)),
		schema.FirstDay.With(one(f.firstDay)),
		attemptsColumn(total), solvedColumn(total), successColumn(total),
		schema.Students.With(one(len(f.byStudent))),
		schema.StudentsSolved.With(howMany(f.byStudent, func(s studentCount) bool { return s.solved > 0 })),
		schema.Tasks.With(one(len(f.tasks))),
		schema.TasksAttempted.With(howMany(f.byTask, func(t taskCount) bool { return t.attempts > 0 })),
		schema.Rejected.With(one(account.Rejected)),
		schema.Skipped.With(one(account.Skipped)),
		schema.Superseded.With(one(account.Superseded)),
		table.Integer("lost_times", "Lost times", lostTimesMeaning, one(account.LostTimes)),
		schema.Findings.With(one(f.Findings.Open)),
		schema.NewFindings.With(one(f.Findings.New)),
		schema.TasksTested.With(one(f.Findings.TasksTested)),
		schema.RetryShare.With(one(share(f.total.attempts-f.total.first.attempts, f.total.attempts))),
		schema.FirstTryRatio.With(one(f.total.first.ratio())), schema.EventualRatio.With(one(f.total.eventualRatio())), schema.MedianTime.With(one(f.Times.overall)),
	).Add(f.scaleColumns()...).Add(week.summaryColumns()...)
}

// account sums up the files.
func (s *Source) account() (all history.File) {
	for _, file := range s.log.Files {
		all.Rejected += file.Rejected
		// Older catalogues are superseded too, but that says nothing of the attempts.
		if file.Role == history.RoleAttempts {
			all.Skipped += file.Skipped
			all.Superseded += file.Superseded
			all.LostTimes += file.LostTimes
		}
	}
	return all
}

func (f *Figures) scaleColumns() []table.Column {
	c, guided, followed := f.Calibration, 0, 0
	for _, phase := range f.Mastery.Phases {
		guided, followed = guided+phase.Guided, followed+phase.Followed
	}
	return []table.Column{
		schema.Reliability.With(one(c.Reliability)),
		schema.TaskReliability.With(one(c.TaskReliability)),
		table.Logits("ability_sd", "Spread of ability", "The standard deviation of the students' true abilities.", one(c.AbilitySD)),
		table.Integer("linked_sets", "Linked sets", "How many sets of tasks share no student. Above 1, some difficulties cannot be compared.",
			one(slices.Max(append(one(int32(0)), c.LinkedSet...)))),
		table.Ratio("tutor_followed_ratio", "Followed the tutor", "The share of attempts that were in the phase where the tutor had the student.",
			one(share(followed, guided))),
		schema.TimeZone.With(one(f.log.Zone.String())),
	}
}

func (w *Week) summaryColumns() []table.Column {
	start := arrow.Date32(table.Missing)
	if w.source.dated {
		start = w.source.asOf - (weekDays - 1)
	}
	student, class := w.topShares()
	return []table.Column{
		schema.WeekStart.With(one(start)),
		table.Ratio("week_top_student_share", "Busiest student", "The largest share of this week's attempts that one student made.", one(student)),
		table.Ratio("week_top_class_share", "Busiest class",
			"The largest share of this week's attempts that one class made. A class is a burst of students who began together.", one(class)),
		schema.WeekDominance.With(one(w.dominanceNote())),
	}
}

func one[T any](value T) []T { return []T{value} }

func howMany[T any](rows []T, counts func(T) bool) []int {
	n := 0
	for _, row := range rows {
		if counts(row) {
			n++
		}
	}
	return one(n)
}
