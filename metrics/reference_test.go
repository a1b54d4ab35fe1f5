package metrics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/table"
)

// rows is the naive reference: every figure comes from filtering the whole log again.
type rows []attempt

func randomRows(random *rand.Rand, tasks int) rows {
	students, minutes := 1+random.IntN(30), 1+random.IntN(70*24*60)
	return each(1+random.IntN(400), func(int) attempt {
		a := attempt{
			Student: strconv.Itoa(random.IntN(students)), Task: random.IntN(tasks), Solved: random.IntN(3) > 0,
			Start:   at("2024-02-01 00:00").Add(time.Duration(random.IntN(minutes)) * time.Minute),
			Seconds: float32(1+random.IntN(1+random.IntN(20000))) / 4, Group: []string{"", "a", "b"}[random.IntN(3)],
		}
		if random.IntN(10) == 0 {
			a.End = a.Start.AddDate(0, 0, random.IntN(12)-1)
		} else if random.IntN(10) == 0 {
			a.Seconds = untimed
		}
		return a
	})
}

func (r rows) where(keep func(attempt) bool) rows {
	return slices.DeleteFunc(slices.Clone(r), func(a attempt) bool { return !keep(a) })
}

func (r rows) between(from, to arrow.Date32) rows {
	return r.where(func(a attempt) bool { return from <= a.Day() && a.Day() <= to })
}

func (r rows) solved() rows { return r.where(func(a attempt) bool { return a.Solved }) }

func (r rows) count() float64 { return float64(len(r)) }

func (r rows) success() float64 { return r.solved().count() / r.count() }

func (r rows) students() float64 {
	return r.firstOfEach(func(a attempt) string { return a.Student }).count()
}

func (r rows) firstTries() rows {
	return r.firstOfEach(func(a attempt) string { return fmt.Sprint(a.Student, " ", a.Task) })
}

func (r rows) firstOfEach(key func(attempt) string) rows {
	seen := map[string]bool{}
	return r.where(func(a attempt) bool {
		defer func() { seen[key(a)] = true }()
		return !seen[key(a)]
	})
}

func (r rows) times() []float64 {
	return slices.DeleteFunc(table.Map(r, func(a attempt) float64 { return float64(a.Seconds) }), math.IsNaN)
}

func (r rows) median() float64 {
	times := slices.Sorted(slices.Values(r.times()))
	if len(times) == 0 {
		return math.NaN()
	}
	return (times[len(times)/2] + times[(len(times)-1)/2]) / 2
}

func (r rows) hours(limit float64) (hours float64) {
	for _, seconds := range r.solved().times() {
		hours += min(seconds, limit) / 3600
	}
	return hours
}

func numbers(values ...float64) string { return strings.Join(table.Map(values, testlog.Number), " ") }

func TestAgainstNaiveReference(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		tasks := 1 + random.IntN(8)
		all := randomRows(random, tasks)
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			m := measureAttempts(t, tasks, all)
			days := table.Map(all, attempt.Day)
			first, last := slices.Min(days), slices.Max(days)
			checkPeriods(t, m.dailyTable(), all, first, last, 1)
			checkPeriods(t, m.weeklyTable(), all, history.Monday(first), last, 7)
			checkTasks(t, m, all, last)
			checkWeek(t, m, all, last)
			checkGroups(t, m, all)
		})
	}
}

func checkPeriods(t *testing.T, got *table.Table, all rows, first, last, days arrow.Date32) {
	var want []string
	for from := first; from <= last; from += days {
		r := all.between(from, from+days-1)
		newcomers := all.between(0, from+days-1).students() - all.between(0, from-1).students()
		want = append(want, from.FormattedString()+" "+
			numbers(r.students(), newcomers, r.count(), r.success(), r.hours(3600), r.hours(math.Inf(1))))
	}
	expect(t, got, "date active_students new_students attempts success_ratio solving_hours solving_hours_raw", want...)
}

func checkTasks(t *testing.T, m *figures, all rows, last arrow.Date32) {
	var want, weeks []string
	for task := range m.tasks {
		r := all.where(func(a attempt) bool { return a.Task == task })
		recent := r.between(last-29, last)
		want = append(want, numbers(r.count(), r.success(), r.solved().median(), r.median(), recent.count(), recent.success(),
			recent.solved().median(), r.students(), r.firstTries().success(), r.solved().students()/r.students()))
		for monday := history.Monday(m.FirstDay); monday <= last; monday += 7 {
			if week := r.between(monday, monday+6); len(week) > 0 {
				weeks = append(weeks, fmt.Sprintf("t%d %s %s", task, monday.FormattedString(), numbers(week.count(), week.success())))
			}
		}
	}
	expect(t, m.tasksTable(), "attempts success_ratio median_time median_time_all attempts_30d success_ratio_30d median_time_30d "+
		"students first_try_ratio eventual_ratio", want...)
	expect(t, m.taskWeeksTable(), "task week attempts success_ratio", weeks...)
	expect(t, m.summaryTable(m.measureWeek(nil)), "median_time students_solved", numbers(all.solved().median(), all.solved().students()))
}

func checkWeek(t *testing.T, m *figures, all rows, last arrow.Date32) {
	week := all.between(last-6, last)
	tries := all.firstTries().between(last-6, last)
	eventually := tries.where(func(try attempt) bool {
		return slices.Contains(all.solved().firstTries().between(last-6, last).pairs(), rows{try}.pairs()[0])
	})
	newcomers := all.students() - all.between(0, last-7).students()
	expect(t, m.measureWeek(nil).table(), "value", strings.Fields(numbers(week.students(), newcomers, week.count(),
		week.solved().count(), week.success(), week.hours(3600), tries.success(), eventually.count()/tries.count()))...)
}

func (r rows) pairs() []string {
	return table.Map(r, func(a attempt) string { return fmt.Sprint(a.Student, " ", a.Task) })
}

func checkGroups(t *testing.T, m *figures, all rows) {
	var want []string
	for _, group := range []string{"a", "b", ""} {
		if r := all.where(func(a attempt) bool { return a.Group == group }); len(r) > 0 && len(m.log.Dictionaries[history.Group]) > 0 {
			want = append(want, numbers(r.students(), r.count(), r.success(), r.solved().median()))
		}
	}
	expect(t, m.groupsTable(), "students attempts success_ratio median_time", want...)
}
