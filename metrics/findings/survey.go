package findings

import (
	"context"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// survey is what the detectors read: sums for each task, gathered once.
type survey struct {
	Settings
	history.Catalogue
	log    *history.Log
	week   Week
	values history.Values

	// Without dates, dated is false and every attempt counts as earlier.
	dated          bool
	firstDay, asOf arrow.Date32
	daily          []int // attempts, from firstDay to asOf
	recentStudents int

	students []student
	// allStudents counts those with attempts.
	allStudents int
	sums        []taskSums
	// tested lists the tasks on offer that enough students have tried, and byLevel those of each level that compare.
	tested  []int
	byLevel [][]int
	// difficulties holds, by task, each difficulty with the variance that matters among its neighbours.
	difficulties []reading

	// explained marks the tasks whose difficulty a finding has accounted for, and misplacedBy by how many logits.
	explained   []bool
	misplacedBy []float64
	// split holds the groups into which uneven phases fall.
	split [][]int
}

func newSurvey(ctx context.Context, log *history.Log, week Week, settings Settings) (*survey, error) {
	tasks := len(log.Catalogue.Tasks)
	s := &survey{
		Settings: settings, Catalogue: log.Catalogue, log: log, week: week, values: week.Attempts.Values(),
		sums: make([]taskSums, tasks), explained: make([]bool, tasks), misplacedBy: make([]float64, tasks),
	}
	if s.firstDay, s.asOf, s.dated = week.Attempts.Span(); s.dated {
		if s.isEarlier() { // its last days may have been quiet
			_, end, _ := log.Attempts.Span()
			s.asOf += (end - s.asOf) % 7
		}
		s.daily = make([]int, s.asOf-s.firstDay+1)
	}
	if err := s.gather(ctx); err != nil {
		return nil, err
	}
	s.byLevel = make([][]int, len(s.Levels))
	for i, task := range s.Tasks {
		if task.Retired || s.sums[i].students() < float64(s.MinStudents) || math.IsNaN(week.Difficulty[i]) {
			continue
		}
		s.tested = append(s.tested, i)
		if task.Level != history.None {
			s.byLevel[task.Level] = append(s.byLevel[task.Level], i)
		}
	}
	for level, tasks := range s.byLevel {
		s.byLevel[level] = s.linked(tasks)
	}
	s.difficulties = s.readDifficulties()
	return s, nil
}

func (s *survey) isEarlier() bool { return s.week.Attempts.Len() < s.log.Attempts.Len() }

// linked keeps the largest set of the tasks whose difficulties can be compared.
func (s *survey) linked(tasks []int) []int {
	if s.week.LinkedSet == nil {
		return tasks
	}
	sizes, largest := map[int32]int{}, int32(history.None)
	for _, task := range tasks {
		set := s.week.LinkedSet[task]
		if sizes[set]++; sizes[set] > sizes[largest] {
			largest = set
		}
	}
	return filter(tasks, func(task int) bool { return s.week.LinkedSet[task] == largest })
}

// peerGroups returns the sets of tasks that should be alike: each level, but each group of an uneven phase apart.
func (s *survey) peerGroups() [][]int {
	apart := make([]bool, len(s.Tasks))
	for _, task := range slices.Concat(s.split...) {
		apart[task] = true
	}
	groups := slices.Clone(s.split)
	for _, tasks := range s.byLevel {
		groups = append(groups, filter(tasks, func(task int) bool { return !apart[task] }))
	}
	return groups
}

// byPhase divides tasks that are in teaching order into their phases.
func (s *survey) byPhase(tasks []int) [][]int {
	var phases [][]int
	for i, task := range tasks {
		if i == 0 || s.Tasks[task].Phase != s.Tasks[tasks[i-1]].Phase {
			phases = append(phases, nil)
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], task)
	}
	return phases
}

// about starts a finding on a task, which affects all who tried it.
func (s *survey) about(task int) finding {
	return finding{
		subject:  subject{task: task, level: s.Tasks[task].Level, phase: s.Tasks[task].Phase},
		students: int(s.sums[task].students()),
	}
}

// successOf is the share of first tries at some tasks that were solved.
func (s *survey) successOf(tasks ...int) float64 {
	var solved, tries float64
	for _, task := range tasks {
		solved, tries = solved+s.sums[task].slope.solved, tries+s.sums[task].students()
	}
	return solved / tries
}

// countReach counts the students of the findings that span several tasks, 64 findings to a pass.
func (s *survey) countReach(findings []finding) {
	var spanning []*finding
	for i := range findings {
		if findings[i].reach != nil {
			spanning = append(spanning, &findings[i])
		}
	}
	for batch := range slices.Chunk(spanning, 64) {
		ofTask, ofStudent := make([]uint64, len(s.Tasks)), make([]uint64, len(s.students))
		for bit, f := range batch {
			for _, task := range f.reach {
				ofTask[task] |= 1 << bit
			}
		}
		for i, task := range s.values.Task {
			ofStudent[s.values.Student[i]] |= ofTask[task]
		}
		for bit, f := range batch {
			for _, met := range ofStudent {
				f.students += int(met >> bit & 1)
			}
		}
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func without(tasks []int, task int) []int {
	return filter(tasks, func(other int) bool { return other != task })
}
