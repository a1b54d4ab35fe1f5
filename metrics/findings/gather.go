package findings

import (
	"context"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// student is what the passes keep for a student.
type student struct {
	// By outcome: the ability that the other responses show, and e to that. Judging a response by an ability that it
	// helped to estimate would make every task look discriminating, and hide a part of any change.
	ability, odds [2]float32
	// slowness sums how far the log times of so many solves lie above their tasks' means.
	slowness, solves float32
	last             int32 // attempt
	lastDay          arrow.Date32
	// owed is the task + 1 of the latest failed first try, until it is tried again.
	owed int32
}

// gather makes the passes over the attempts.
func (s *survey) gather(ctx context.Context) error {
	s.students = make([]student, len(s.week.Ability))
	for i, ability := range s.week.Ability {
		if !math.IsNaN(ability) {
			s.allStudents++
		}
		own := s.week.AbilitySE[i] * s.week.AbilitySE[i] / 2
		s.students[i] = student{
			ability: [2]float32{float32(ability + own), float32(ability - own)},
			odds:    [2]float32{float32(math.Exp(ability + own)), float32(math.Exp(ability - own))},
			last:    -1, lastDay: math.MinInt32,
		}
	}
	for i, difficulty := range s.week.Difficulty {
		s.sums[i].ease = math.Exp(-difficulty)
	}
	var meanTimes []float32
	passes := []func(){
		s.gatherDays,
		func() { meanTimes = s.meanLogTimes() },
		func() { s.gatherPaces(meanTimes) },
		func() { s.gatherTasks(meanTimes) },
		s.gatherLeavers,
	}
	for _, pass := range passes {
		if err := ctx.Err(); err != nil {
			return err
		}
		pass()
	}
	return nil
}

func (s *survey) gatherDays() {
	for i, day := range s.values.Day {
		s.daily[day-s.firstDay]++
		who := &s.students[s.values.Student[i]]
		who.last, who.lastDay = int32(i), max(who.lastDay, day)
	}
}

// logTimeOf returns an attempt's log time, and 1 if it counts: a first try that was solved, in a time that is known and
// not idle. Otherwise it returns 0. Sums multiply by that, since a branch on the outcome can't be predicted.
func (s *survey) logTimeOf(i int) (logTime, counts float32) {
	if seconds := s.values.Time[i]; seconds > 0 && seconds <= float32(s.IdleSeconds) {
		return quickLog(seconds), float32(s.week.Tries[i] & s.values.Solved[i] & history.FirstTry)
	}
	return 0, 0
}

func (s *survey) meanLogTimes() []float32 {
	sums := make([]struct{ sum, n float64 }, len(s.sums))
	for i := range s.values.Time {
		logTime, counts := s.logTimeOf(i)
		task := &sums[s.values.Task[i]]
		task.sum += float64(logTime * counts)
		task.n += float64(counts)
	}
	means := make([]float32, len(sums))
	for i, task := range sums {
		means[i] = float32(task.sum / max(1, task.n))
	}
	return means
}

func (s *survey) gatherPaces(meanTimes []float32) {
	for i := range s.values.Time {
		logTime, counts := s.logTimeOf(i)
		who := &s.students[s.values.Student[i]]
		who.slowness += (logTime - meanTimes[s.values.Task[i]]) * counts
		who.solves += counts
	}
}

func (s *survey) window(day arrow.Date32) int {
	if int(s.asOf-day) < s.RecentDays {
		return recent
	}
	return earlier
}

func (s *survey) gatherTasks(meanTimes []float32) {
	// Students' paces vary about a third as much as single times do, so a pace is shrunk as if by three average solves.
	const averageSolves = 3
	v := &s.values
	for i, index := range v.Task {
		task, outcome, first := &s.sums[index], v.Solved[i]&1, s.week.Tries[i]&history.FirstTry
		window, day := earlier, arrow.Date32(0)
		if s.dated {
			day = v.Day[i]
			if window = s.window(day); int(s.asOf-day) >= s.AbsentDays {
				task.outcomes[first][outcome]++
			}
		}
		who := &s.students[v.Student[i]]
		if first == 0 {
			if who.owed == index+1 {
				who.owed = 0
				task.addSecondTry(window, who, outcome)
			}
			continue
		}
		who.owed = [2]int32{failed: index + 1, passed: who.owed}[outcome]
		solved, p := float64(outcome), task.chance(who, outcome)
		task.slope.add(float64(who.ability[outcome]), solved, p, p*(1-p))
		task.success[window].add(day, solved, solved-p, p*(1-p))
		if v.Time == nil {
			continue
		}
		if logTime, counts := s.logTimeOf(i); counts == 1 {
			pace := (who.slowness - (logTime - meanTimes[index])) / (who.solves - 1 + averageSolves)
			task.time[window].add(day, float64(logTime), float64(logTime-pace), 1)
		}
	}
	for i := range s.sums {
		for window := range 2 {
			s.sums[i].success[window].closeDay()
			s.sums[i].time[window].closeDay()
		}
	}
}

// gatherLeavers finds where each student who has stayed away made their last attempt.
func (s *survey) gatherLeavers() {
	for _, who := range s.students {
		if who.last < 0 {
			continue
		}
		away := int(s.asOf - who.lastDay)
		if away < s.RecentDays {
			s.recentStudents++
		}
		if away < s.AbsentDays {
			continue
		}
		s.sums[s.values.Task[who.last]].left[s.values.Solved[who.last]]++
	}
}

func (s *survey) abandoned() []int32 {
	if !s.dated {
		return nil
	}
	counts := make([]int32, len(s.sums))
	for i := range counts {
		counts[i] = s.sums[i].left[failed]
	}
	return counts
}

// quickLog is the natural logarithm of a positive number to within 0.0005, from its exponent and leading bits.
func quickLog(x float32) float32 {
	bits := math.Float32bits(x)
	return float32(int32(bits>>23)-127)*math.Ln2 + mantissaLogs[bits>>13&1023]
}

var mantissaLogs = func() (logs [1024]float32) {
	for i := range logs {
		logs[i] = float32(math.Log1p((float64(i) + 0.5) / 1024))
	}
	return logs
}()
