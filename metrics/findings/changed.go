package findings

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/internal/table"
)

// measure is something about a task that can change: its success or its time.
type measure struct {
	name    string
	least   float64
	windows func(task int) *[2]residuals
	// shift is the change from the earlier window to the recent one, allowing for who attempted the task.
	shift func(task int) reading
	// noise is the variance of a residual of weight 1.
	noise float64
	// scale takes a mean to the scale of shifts, and show puts it into words.
	scale func(float64) float64
	show  func(float64) string
	// worse is the sign of a change for the worse.
	worse float64
}

func (s *survey) successMeasure() measure {
	windows := func(task int) *[2]residuals { return &s.sums[task].success }
	solves := func(r residuals) proportion { return proportion{r.observed, r.n, logit((r.observed - r.sum) / r.n)} }
	return measure{
		name: "first-try success", least: s.MinGap, windows: windows, noise: 1, scale: logit, show: percent, worse: -1,
		shift: func(task int) reading {
			return oddsGap(task, solves(windows(task)[recent]), solves(windows(task)[earlier]))
		},
	}
}

func (s *survey) timeMeasure() measure {
	windows := func(task int) *[2]residuals { return &s.sums[task].time }
	noise := s.timeNoise()
	return measure{
		name: "the typical solving time", least: math.Log(s.ChangeRatio), windows: windows, noise: noise, worse: 1,
		scale: func(logTime float64) float64 { return logTime },
		show:  func(logTime float64) string { return duration(math.Exp(logTime)) },
		shift: func(task int) reading {
			now, before := windows(task)[recent], windows(task)[earlier]
			return reading{task, now.sum/now.n - before.sum/before.n, s.sums[task].timeVariance(noise) * (1/now.n + 1/before.n)}
		},
	}
}

// findChanged sets each task's last days against its history.
func findChanged(s *survey) []finding {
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
		return m.windows(task)[earlier].n >= float64(s.MinStudents) && 2*m.windows(task)[recent].n >= float64(s.MinStudents)
	})
	shifts := m.shifts(tasks)
	test := s.newScreen(m.least, spreadOf(shifts), 4*len(shifts)) // two measures, in both directions
	changed := filter(shifts, test.passes)
	together := s.movedTogether(changed, len(tasks))

	var findings []finding
	for _, shift := range changed {
		f := s.describeChange(m, shift)
		f.covered = slices.Contains(together, shift.task)
		findings = append(findings, f)
		s.explained[shift.task] = s.explained[shift.task] || m.worse < 0
	}
	if together != nil {
		return append(findings, s.describeAudience(m, together, fmt.Sprintf("%s at once (%s)", plural(len(together), "task"), s.names(together))))
	}
	if moved := m.commonDrift(tasks); moved > 0 {
		return append(findings, s.describeAudience(m, tasks, fmt.Sprintf("%s of %s", count(moved), plural(len(tasks), "task"))))
	}
	return findings
}

// shifts gives each task's change beyond the one that all share. A window whose students came on few days counts for less.
func (m measure) shifts(tasks []int) []reading {
	shifts := table.Map(tasks, m.shift)
	common := 0.0
	if len(shifts) >= 5 {
		common = median(table.Map(shifts, valueOf))
	}
	dayVariance := m.dayVariance(tasks)
	for i, task := range tasks {
		shifts[i].value -= common
		for _, r := range m.windows(task) {
			shifts[i].variance += dayVariance * r.weightWeight / (r.weight * r.weight)
		}
	}
	return shifts
}

// dayVariance estimates by moments, from the tasks' histories, the variance of what a day's students share on a task.
func (m measure) dayVariance(tasks []int) float64 {
	var estimates []float64
	for _, task := range tasks {
		r := m.windows(task)[earlier]
		mean, concentration := r.sum/r.weight, r.weightWeight/(r.weight*r.weight)
		if concentration < 0.5 { // it takes several days
			scatter := r.sumSum - 2*mean*r.sumWeight + mean*mean*r.weightWeight
			estimates = append(estimates, (scatter/(1-concentration)-m.noise*r.weight)/r.weightWeight)
		}
	}
	return max(0, median(estimates))
}

func (s *survey) describeChange(m measure, shift reading) finding {
	now, before := m.windows(shift.task)[recent], m.windows(shift.task)[earlier]
	f := s.about(shift.task)
	f.students = int(s.sums[shift.task].success[recent].n)
	f.severity = low
	if shift.value*m.worse > 0 {
		f.severity = graded(math.Abs(shift.value), m.least)
	}
	size := harderBy(-shift.value)
	if m.worse > 0 {
		size = fmt.Sprintf("%.1f times %s", math.Exp(math.Abs(shift.value)), byDirection(shift.value, "slower", "faster"))
	}
	f.evidence = fmt.Sprintf("In the last %s %s was %s (%s) against %s before, which is %s for the same students",
		plural(s.RecentDays, "day"), m.name, m.show(now.mean()), plural(int(now.n), "student"), m.show(before.mean()), size)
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
