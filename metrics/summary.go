package metrics

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Summary is the whole log in one row.
func (f *Figures) Summary(week *Week) *table.Table {
	total := []outcomes{f.total.outcomes}
	columns := slices.Concat(
		[]table.Column{
			table.Date("as_of", "As of", "The last day with data.", one(f.asOf)),
			table.Date("first_day", "First day", "The first day with data.", one(f.firstDay)),
			attemptsColumn(total), solvedColumn(total), successColumn(total),
			table.Integer("students", "Students", "Students who attempted a task.", one(len(f.byStudent))),
			table.Integer("students_solved", "Students who solved", "Students who solved a task.",
				howMany(f.byStudent, func(s studentCount) bool { return s.solved > 0 })),
			table.Integer("tasks", "Tasks", "Tasks that were attempted or are on offer.", one(len(f.tasks))),
			table.Integer("tasks_attempted", "Tasks attempted", "Tasks with an attempt.",
				howMany(f.byTask, func(t taskCount) bool { return t.attempts > 0 })),
		},
		f.accountColumns(), f.outcomeColumns(), f.scaleColumns(), week.summaryColumns(),
	)
	return table.New("summary", "Summary", "The whole history in one row.", columns...)
}

func (f *Figures) accountColumns() []table.Column {
	var all history.File
	for _, file := range f.log.Files {
		all.Rejected += file.Rejected
		// Older catalogues are superseded too, but that says nothing of the attempts.
		if file.Role == history.RoleAttempts {
			all.Skipped += file.Skipped
			all.Superseded += file.Superseded
			all.LostTimes += file.LostTimes
		}
	}
	return []table.Column{
		table.Integer("rejected", "Rejected rows", rejectedMeaning, one(all.Rejected)),
		table.Integer("skipped", "Skipped rows", skippedMeaning, one(all.Skipped)),
		table.Integer("superseded", "Superseded rows", supersededMeaning, one(all.Superseded)),
		table.Integer("lost_times", "Lost times", lostTimesMeaning, one(all.LostTimes)),
	}
}

func (f *Figures) outcomeColumns() []table.Column {
	return []table.Column{
		table.Integer("findings", "Findings", "Findings that are new or continuing.", one(f.Findings.Open)),
		table.Integer("new_findings", "New findings", "Findings that were not there a week earlier.", one(f.Findings.New)),
		table.Integer("tasks_tested", "Tasks tested", "Tasks with enough data to be tested for findings.", one(f.Findings.TasksTested)),
		table.Ratio("retry_share", "Retries", "The share of attempts that are not a student's first try at the task.",
			one(share(f.total.attempts-f.total.first.attempts, f.total.attempts))),
		firstTryColumn(one(f.total.first.ratio())), eventualColumn(one(f.total.eventualRatio())), medianTimeColumn(one(f.Times.overall)),
	}
}

func (f *Figures) scaleColumns() []table.Column {
	c, guided, followed := f.Calibration, 0, 0
	for _, phase := range f.Mastery.Phases {
		guided, followed = guided+phase.Guided, followed+phase.Followed
	}
	return []table.Column{
		table.Number("reliability", "Reliability", "How much of the spread in abilities is not error, from 0 to 1.", one(c.Reliability)),
		table.Number("task_reliability", "Task reliability", "How much of the spread in difficulties is not error, from 0 to 1.",
			one(c.TaskReliability)),
		table.Logits("ability_sd", "Spread of ability", "The standard deviation of the students' true abilities.", one(c.AbilitySD)),
		table.Integer("linked_sets", "Linked sets", "How many sets of tasks share no student. Above 1, some difficulties cannot be compared.",
			one(slices.Max(append(one(int32(0)), c.LinkedSet...)))),
		table.Ratio("tutor_followed_ratio", "Followed the tutor", "The share of attempts that were in the phase where the tutor had the student.",
			one(share(followed, guided))),
		table.Text("time_zone", "Time zone", "The time zone of days and hours.", one(f.log.Zone.String())),
	}
}

func (w *Week) summaryColumns() []table.Column {
	start := arrow.Date32(table.Missing)
	if w.source.dated {
		start = w.source.asOf - (weekDays - 1)
	}
	student, class := w.topShares()
	return []table.Column{
		table.Date("week_start", "Week from", "The first of the seven days that end on the as-of date.", one(start)),
		table.Ratio("week_top_student_share", "Busiest student", "The largest share of this week's attempts that one student made.", one(student)),
		table.Ratio("week_top_class_share", "Busiest class",
			"The largest share of this week's attempts that one class made. A class is a burst of students who began together.", one(class)),
		table.Text("week_dominance", "Dominance", "A warning where one student or class dominates this week or the one before.",
			one(w.dominanceNote())),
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
