package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/suspects"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The two kinds of account.
const (
	ordinary = iota
	marked
)

// byAccount is some attempts, by the kind of their account.
type byAccount [2]tally.Outcomes

func (b byAccount) all() tally.Outcomes {
	b[ordinary].Merge(b[marked])
	return b[ordinary]
}

func (b byAccount) markedShare() float64 {
	return float64(b[marked].Attempts) / float64(b.all().Attempts)
}

// findSuspects reports the marked accounts together, and the figures that they bend. It names none of them.
func findSuspects(s *survey, _ explained) []finding {
	// They bend a task if they make this share of its attempts, and as many as make it worth testing.
	const bendingShare, highShare = 0.2, 0.05
	if len(s.suspects.Students) == 0 {
		return nil
	}
	kindOf := make([]uint8, len(s.abilities))
	for _, suspect := range s.suspects.Students {
		kindOf[suspect.Student] = marked
	}
	a, byTask := &s.attempts, make([]byAccount, len(s.Tasks))
	for i, task := range a.Task {
		byTask[task][kindOf[a.Student[i]]].Add(a.Solved[i])
	}
	var total byAccount
	var bent []int
	for task, t := range byTask {
		total[ordinary].Merge(t[ordinary])
		total[marked].Merge(t[marked])
		if t.markedShare() >= bendingShare && int(min(t[marked].Attempts, t[ordinary].Attempts)) >= s.MinStudents {
			bent = append(bent, task)
		}
	}
	bends := slices.Concat(bentSuccess(total), s.bentTasks(bent, byTask, kindOf), s.bentAbilities(kindOf))
	f := finding{
		subject: aboutNamed(schema.AboutAccounts, ""), severity: schema.Medium, students: len(s.suspects.Students),
		action: "The column suspect in the students table says which, and why. A script, a guesser, a teacher and someone who " +
			"knew the answers can look alike. To leave any out of the figures, list their ids under exclude_students in the settings.",
	}
	if len(bends) == 0 {
		f.severity, bends = schema.Low, []string{"That hardly moves the figures."}
	}
	if len(bent) > 0 { // which is news, even if there were such accounts before
		f.version, f.students, f.reach = 1, 0, bent
	}
	if total.markedShare() >= highShare { // this bends the whole report, and may be behind other findings
		f.severity, f.students, f.reach = schema.High, s.allStudents, nil
	}
	f.evidence = fmt.Sprintf("%s, with %s, or %s of all. %s", describeSuspects(s.suspects.Students),
		plural(int(total[marked].Attempts), "attempt"), smallPercent(total.markedShare()), strings.Join(bends, " "))
	return []finding{f}
}

func describeSuspects(all []suspects.Suspect) string {
	var counts [suspects.Signs]int
	for _, suspect := range all {
		counts[suspect.Sign]++
	}
	var parts []string
	for sign, words := range [...]string{
		suspects.RightAndQuick: " got most tasks right at many times the usual pace",
		suspects.Rapid:         " mostly answered in a tenth of the usual time",
	} {
		if counts[sign] > 0 {
			parts = append(parts, plural(counts[sign], "account")+words)
		}
	}
	return strings.Join(parts, " and ")
}

func bentSuccess(total byAccount) []string {
	with, without := total.all().Ratio(), total[ordinary].Ratio()
	if !(math.Abs(with-without) >= 0.01) {
		return nil
	}
	return []string{fmt.Sprintf("Overall success is %s with those attempts and %s without.", percent(with), percent(without))}
}

// bentTasks shows the task where the marked accounts' share is largest.
func (s *survey) bentTasks(bent []int, byTask []byAccount, kindOf []uint8) []string {
	if len(bent) == 0 {
		return nil
	}
	worst := bent[0]
	for _, task := range bent {
		if byTask[task].markedShare() > byTask[worst].markedShare() {
			worst = task
		}
	}
	text := fmt.Sprintf("Those attempts are a fifth or more of all at %s: at %s success is %s with them and %s without",
		plural(len(bent), "task"), s.Tasks[worst].Name, percent(byTask[worst].all().Ratio()), percent(byTask[worst][ordinary].Ratio()))
	var solves [2][]uint32
	a := &s.attempts
	for i, seconds := range a.Time {
		if int(a.Task[i]) == worst && a.Solved[i] == passed && seconds >= 0 {
			solves[kindOf[a.Student[i]]] = append(solves[kindOf[a.Student[i]]], grouping.TimeValue(seconds))
		}
	}
	if len(solves[ordinary]) > 0 && len(solves[marked]) > 0 {
		var medians grouping.Medians
		text += fmt.Sprintf(", and the median time %s against %s",
			table.FormatDuration(medians.Time(solves[:]...)), table.FormatDuration(medians.Time(solves[ordinary])))
	}
	return []string{text + "."}
}

func (s *survey) bentAbilities(kindOf []uint8) []string {
	const top = 10
	abilities, students := s.calibration.Ability, make([]int, len(kindOf))
	for student := range students {
		students[student] = student
	}
	highest := grouping.Foremost(students, top, func(a, b int) int { return cmp.Compare(abilities[b], abilities[a]) }) // NaN is the lowest
	held := len(table.Filter(highest, func(student int) bool { return kindOf[student] == marked }))
	if held == 0 || s.allStudents <= top {
		return nil
	}
	return []string{fmt.Sprintf("Of the %d highest abilities, such accounts hold %d.", top, held)}
}
