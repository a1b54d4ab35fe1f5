package findings

import (
	"context"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/answers"
	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/curves"
	"example.com/pipeline/metrics/internal/groups"
	"example.com/pipeline/metrics/internal/suspects"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// survey is what the detectors read: a log, its calibration and each task's sums. They do not change it.
type survey struct {
	Settings
	history.Catalogue
	log         *history.Log
	responses   *estimate.Responses
	calibration *estimate.Calibration
	curves      *curves.Set
	attempts    history.Values
	times       *contrast.Times
	answers     []answers.Task // nil without any
	suspects    suspects.Result

	history.Calendar
	asOf  arrow.Date32
	daily []int // attempts, from the first day to asOf

	exits     contrast.Exits
	abilities []contrast.Ability
	// allStudents counts those with attempts.
	allStudents int
	// ease is e^-difficulty, by task.
	ease   []float64
	byTask []sums
	// tested lists the tasks on offer that enough students have tried, and byLevel those of each level that compare.
	tested  []int
	byLevel [][]int
	// difficulties holds, by task, each difficulty with the variance that matters among its neighbours.
	difficulties []reading
	// These go by task. around stays empty where all tasks have levels, and conceptsOf holds indexes into conceptNames.
	profiles     []profile
	around       []surroundings
	conceptNames []string
	conceptsOf   [][]int32
	slopes       slopes
	// unlevelled sets each tested task without a level against its peers.
	unlevelled departed
	// hasLeads is whether the log has enough faults for the probable ones to be worth listing.
	hasLeads bool
	changes  *changes.Set
	groups   *groups.Comparison // nil with fewer than two
}

func newSurvey(ctx context.Context, log *history.Log, responses *estimate.Responses, calibration *estimate.Calibration, settings Settings) (*survey, error) {
	s := &survey{
		Settings: settings, Catalogue: log.Catalogue, log: log, responses: responses, calibration: calibration, attempts: log.Attempts.Values(),
		Calendar: log.Attempts.Calendar, asOf: log.Attempts.Calendar.LastDay, ease: contrast.Eases(calibration), abilities: contrast.Abilities(calibration),
		allStudents: len(calibration.Ability) - floats.Count(math.IsNaN, calibration.Ability),
	}
	if s.Dated {
		// A period's last days count even if they were quiet. Whole weeks without attempts are exports that had yet to come.
		if until := log.Period.Until; until != nil {
			s.asOf += (*until - s.asOf) % history.WeekDays
		}
		s.daily = make([]int, s.asOf-s.FirstDay+1)
	}
	for run := range history.DayRuns(s.attempts.Day) {
		s.daily[run.Day-s.FirstDay] += run.To - run.From
	}
	s.exits = contrast.NewExits(&s.attempts, len(s.abilities), s.asOf-arrow.Date32(s.AbsentDays))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.byTask = s.sumByTask()
	s.byLevel = make([][]int, len(s.Levels))
	for i, task := range s.Tasks {
		if task.Retired || s.byTask[i].students() < float64(s.MinStudents) || math.IsNaN(calibration.Difficulty[i]) {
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
	s.times = contrast.NewTimes(&s.attempts, len(s.abilities), len(s.Tasks), s.IdleSeconds)
	s.groups = groups.Compare(log, s.ReferenceGroup, groups.Input{Calibration: calibration, Times: s.times, Exits: s.exits, MinStudents: s.MinStudents})
	if err := s.followTasks(ctx); err != nil {
		return nil, err
	}
	if err := s.drawProfiles(ctx); err != nil {
		return nil, err
	}
	s.slopes, s.unlevelled = s.readSlopes(), s.unlevelledDepartures()
	s.hasLeads = s.exceedChance(slices.Concat(s.suspectFlat(), s.suspectBroken(), s.suspectSlumps()))
	return s, nil
}

// linked keeps the largest set of the tasks whose difficulties can be compared.
func (s *survey) linked(tasks []int) []int {
	sizes, largest := map[int32]int{}, int32(history.None)
	for _, task := range tasks {
		set := s.calibration.LinkedSet[task]
		if sizes[set]++; sizes[set] > sizes[largest] {
			largest = set
		}
	}
	return table.Filter(tasks, func(task int) bool { return s.calibration.LinkedSet[task] == largest })
}

// peerGroups returns the sets of tasks that should be alike: each level, but each group of an uneven phase apart, and
// each concept with a finding.
func (s *survey) peerGroups(known explained) [][]int {
	split := slices.Concat(known.groups, s.conceptGroups(known))
	return slices.Concat(split, s.levelsWithout(split))
}

// levelsWithout is byLevel without some groups of tasks.
func (s *survey) levelsWithout(groups [][]int) [][]int {
	apart := make([]bool, len(s.Tasks))
	for _, task := range slices.Concat(groups...) {
		apart[task] = true
	}
	return table.Map(s.byLevel, func(tasks []int) []int { return table.Filter(tasks, func(task int) bool { return !apart[task] }) })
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
		subject:  subject{about: schema.AboutTask, task: task, level: s.Tasks[task].Level, phase: s.Tasks[task].Phase},
		students: int(s.byTask[task].students()),
	}
}

// successOf is the share of first tries at some tasks that were solved.
func (s *survey) successOf(tasks ...int) float64 { return s.firstTriesAt(tasks).Ratio() }

func (s *survey) firstTriesAt(tasks []int) (all tally.Outcomes) {
	for _, task := range tasks {
		all.Merge(s.byTask[task].first)
	}
	return all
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
		ofTask, ofStudent := make([]uint64, len(s.Tasks)), make([]uint64, len(s.abilities))
		for bit, f := range batch {
			for _, task := range f.reach {
				ofTask[task] |= 1 << bit
			}
		}
		for i, task := range s.attempts.Task {
			ofStudent[s.attempts.Student[i]] |= ofTask[task]
		}
		for bit, f := range batch {
			for _, met := range ofStudent {
				f.students += int(met >> bit & 1)
			}
		}
	}
}

func without(tasks []int, task int) []int {
	return table.Filter(tasks, func(other int) bool { return other != task })
}
