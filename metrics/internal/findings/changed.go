package findings

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// findChanged sets each task's last days against its history.
func findChanged(s *survey, _ explained) []finding {
	var findings []finding
	reported := map[subject]bool{}
	for _, m := range []measure{s.successMeasure(), s.timeMeasure()} {
		for _, f := range s.changesIn(m) {
			if !reported[f.subject] { // success says it first
				findings = append(findings, f)
			}
			reported[f.subject] = true
		}
	}
	return findings
}

func (s *survey) changesIn(m measure) []finding {
	tasks := filter(s.tested, func(task int) bool {
		return m.windows(task)[earlier].n >= float64(s.MinStudents) && m.windows(task)[recent].n >= s.minSubset()
	})
	shifts := m.shifts(tasks)
	test := s.newScreen(m.least, spreadOf(shifts), shifts, twoSided)
	changed := filter(shifts, test.passes)
	together := s.movedTogether(changed, len(tasks))

	var findings []finding
	for _, shift := range changed {
		f := s.describeChange(m, shift)
		f.covered = slices.Contains(together, shift.task)
		f.explains.difficulty = m.bearsOnDifficulty
		findings = append(findings, f)
	}
	if together != nil {
		f := s.describeAudience(m, together, fmt.Sprintf("%s at once (%s)", plural(len(together), "task"), s.names(together)))
		f.named = named(together)
		return append(findings, f)
	}
	if moved := s.commonDrift(m, tasks); moved > 0 {
		return append(findings, s.describeAudience(m, tasks, fmt.Sprintf("%s of %s", count(moved), plural(len(tasks), "task"))))
	}
	return findings
}

// leastForCommonShift is how many tasks it takes to tell a change that all share.
const leastForCommonShift = 5

// shifts gives each task's change beyond the one that all share. A window whose students came on few days counts for less.
func (m measure) shifts(tasks []int) []reading {
	shifts := table.Map(tasks, m.shift)
	common := 0.0
	if len(shifts) >= leastForCommonShift {
		common = median(table.Map(shifts, valueOf))
	}
	dayVariance := m.dayVariance(tasks)
	for i, task := range tasks {
		shifts[i].value -= common
		for _, r := range m.windows(task) {
			shifts[i].variance += dayVariance * r.concentration()
		}
	}
	return shifts
}

// dayVariance estimates by moments, from the tasks' histories, the variance of what a day's students share on a task.
func (m measure) dayVariance(tasks []int) float64 {
	const severalDays = 0.5 // the concentration of two even days
	var estimates []float64
	for _, task := range tasks {
		if r := m.windows(task)[earlier]; r.concentration() < severalDays {
			estimates = append(estimates, (r.dayScatter()-m.noise*r.weight)/r.weightWeight)
		}
	}
	return max(0, median(estimates))
}

func (s *survey) describeChange(m measure, shift reading) finding {
	now, before := m.windows(shift.task)[recent], m.windows(shift.task)[earlier]
	f := s.about(shift.task)
	f.students = int(s.byTask[shift.task].success[recent].n)
	f.severity = schema.Low
	if shift.value*m.worse > 0 {
		f.severity = graded(math.Abs(shift.value), m.least)
	}
	f.evidence = fmt.Sprintf("In the last %s %s was %s (%s) against %s before: %s, allowing for who tried it",
		plural(s.RecentDays, "day"), m.name, m.show(now.mean()), plural(int(now.n), "student"), m.show(before.mean()), m.showShift(shift.value))
	f.action = "Try the task yourself, and look for a change to it, its hints or the way students reach it."
	if edit := s.lastEdit(shift.task); edit != "" {
		f.evidence += "; " + edit
		f.action = "Check that the edit was meant to have this effect, and undo it if not."
	}
	f.evidence += "."
	return f
}

// lastEdit words the task's latest edit in the catalogue, if any.
func (s *survey) lastEdit(task int) string {
	for _, edit := range slices.Backward(s.Tasks[task].Edits) {
		if edit.After < s.asOf {
			return fmt.Sprintf("its %s changed in the catalogue between %s and %s",
				english.WordSeries(edit.Fields, "and"), edit.After.FormattedString(), edit.By.FormattedString())
		}
	}
	return ""
}
