package power

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
)

// fault spoils the outcomes of some attempts at one task.
type fault struct {
	name string
	// late confines it to the last two weeks.
	late  bool
	spoil func(random *rand.Rand, solved []uint8)
}

var faults = []fault{
	{name: "wrong key", spoil: func(_ *rand.Rand, solved []uint8) {
		for i := range solved {
			solved[i] = 1 - solved[i]
		}
	}},
	{name: "shuffled", spoil: func(random *rand.Rand, solved []uint8) {
		random.Shuffle(len(solved), func(i, j int) { solved[i], solved[j] = solved[j], solved[i] })
	}},
	{name: "too hard", spoil: failThreeInFour},
	{name: "late change", late: true, spoil: failThreeInFour},
}

func failThreeInFour(random *rand.Rand, solved []uint8) {
	for i := range solved {
		if random.IntN(4) > 0 {
			solved[i] = 0
		}
	}
}

// plot is a real log in which faults can be planted.
type plot struct {
	log    *history.Log
	byTask grouping.Groups
	// hosts are the tasks that may get a fault, and tested counts those that the findings look at.
	hosts  []int
	tested int
}

// newPlot takes as hosts the tasks with enough students, 60 to 85% success at the first try and no finding as they are.
func newPlot(log *history.Log, leastStudents int, untouched []found) *plot {
	v := log.Attempts.Values()
	p := &plot{log: log, byTask: grouping.Rows(len(log.Catalogue.Tasks), v.Task)}
	for task, t := range log.Catalogue.Tasks {
		students, solved := p.firstTries(task, false)
		if students >= metrics.DefaultSettings().Findings.MinStudents {
			p.tested++
		}
		if students >= leastStudents && 100*solved >= 60*students && 100*solved <= 85*students && !namesTask(untouched, t.ID) {
			p.hosts = append(p.hosts, task)
		}
	}
	return p
}

func namesTask(rows []found, id string) bool {
	return slices.ContainsFunc(rows, func(f found) bool { return f.task == id })
}

// attempts lists a task's, or only those of the last two weeks.
func (p *plot) attempts(task int, late bool) []uint32 {
	const lateDays = 14
	days, asOf := p.log.Attempts.Day.Date32Values(), p.log.Attempts.Calendar.LastDay
	return slices.DeleteFunc(slices.Clone(p.byTask.Of(task)), func(i uint32) bool { return late && asOf-days[i] >= lateDays })
}

func (p *plot) firstTries(task int, late bool) (students, solved int) {
	v := p.log.Attempts.Values()
	for _, i := range p.attempts(task, late) {
		if v.IsFirstTry(int(i)) {
			students, solved = students+1, solved+int(v.Solved[i])
		}
	}
	return students, solved
}

// plant returns a copy of the log with the faults in turn, and for each the ids of its tasks. A tenth of the tested tasks get
// one, but at most forty. A late change needs a task that ten students met in those weeks.
func (p *plot) plant(round int) (*history.Log, [][]string) {
	const mostFaults, leastLate = 40, 10
	random, v := rand.New(rand.NewPCG(uint64(round), 0)), p.log.Attempts.Values()
	v.Solved, v.Tries = slices.Clone(v.Solved), nil
	free, planted, n := slices.Clone(p.hosts), make([][]string, len(faults)), min(mostFaults, max(1, p.tested/10))
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for turn := round * n; turn < (round+1)*n; turn++ {
		kind := turn % len(faults)
		at := slices.IndexFunc(free, func(task int) bool {
			students, _ := p.firstTries(task, faults[kind].late)
			return students >= leastLate
		})
		if at < 0 {
			continue
		}
		attempts := p.attempts(free[at], faults[kind].late)
		solved := table.Map(attempts, func(i uint32) uint8 { return v.Solved[i] })
		faults[kind].spoil(random, solved)
		for k, i := range attempts {
			v.Solved[i] = solved[k]
		}
		planted[kind] = append(planted[kind], p.log.Catalogue.Tasks[free[at]].ID)
		free = slices.Delete(free, at, at+1)
	}
	spoilt := *p.log
	spoilt.Attempts = history.NewAttempts(v)
	return &spoilt, planted
}

// dated gives a log without dates ten weeks, in which each student comes on one day, drawn by lot.
func dated(log *history.Log) *history.Log {
	const firstDay, days, microsecondsPerDay = 20094, 70, 86_400_000_000
	v := log.Attempts.Values()
	if v.Day != nil {
		return log
	}
	lots := rand.New(rand.NewPCG(1, 1)).Perm(log.Students.Len())
	dayOf := func(attempt int) arrow.Date32 {
		return arrow.Date32(firstDay + lots[v.Student[attempt]]*days/len(lots))
	}
	order := make([]int, len(v.Task))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(dayOf(a), dayOf(b)) })
	moved := history.Values{
		Student: inOrder(v.Student, order), Task: inOrder(v.Task, order), Solved: inOrder(v.Solved, order), Time: inOrder(v.Time, order),
		Day: table.Map(order, dayOf), Attributes: map[history.Attribute][]int32{},
	}
	moved.Start = table.Map(moved.Day, func(day arrow.Date32) arrow.Timestamp { return arrow.Timestamp(day) * microsecondsPerDay })
	for attribute, column := range v.Attributes {
		moved.Attributes[attribute] = inOrder(column, order)
	}
	withDates := *log
	withDates.Attempts = history.NewAttempts(moved)
	return &withDates
}

func inOrder[T any](column []T, order []int) []T {
	if column == nil {
		return nil
	}
	return table.Map(order, func(i int) T { return column[i] })
}
