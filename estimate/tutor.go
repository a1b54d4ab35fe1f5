package estimate

import (
	"errors"
	"fmt"
	"slices"
)

// Curriculum is the tasks in phases, and the phases in levels. Phases and levels are indexes in teaching order.
type Curriculum struct {
	TaskPhase  []int32   // by task; None for a task outside the phases
	PhaseLevel []int32   // by phase; never decreasing
	MedianTime []float64 // by task, in seconds over solved attempts; NaN where unknown, nil if all are
	Retired    []bool    // by task, or nil. A retired task is never recommended, and not counted in its phase's size
}

// Performance is how well a task was solved.
type Performance uint8

// The classes of performance.
const (
	Poor Performance = iota
	Good
	Excellent
)

// The longest good and excellent solves, as multiples of the task's median time.
const (
	goodMultiple      = 1.5
	excellentMultiple = 0.75
)

// GoodTime is the longest time that counts as good for a task with the given median.
func GoodTime(median float64) float64 { return goodMultiple * median }

// ExcellentTime is the longest time that counts as excellent for a task with the given median.
func ExcellentTime(median float64) float64 { return excellentMultiple * median }

// Tutor is the mastery tutor of the thesis on RoboMission (Effenberger, 2018), for one curriculum. It holds no student's
// state, which is a Progress, and is safe for concurrent use.
type Tutor struct {
	curriculum Curriculum
	offered    [][]int32 // by phase: the tasks that are not retired
	taught     [][]int32 // by level: the phases that offer a task
	order      []int32   // all such phases. The tutor passes over the others
}

// NewTutor checks a curriculum, whose slices must not change afterwards.
func NewTutor(curriculum Curriculum) (*Tutor, error) {
	if err := curriculum.check(); err != nil {
		return nil, err
	}
	t := &Tutor{curriculum: curriculum, offered: make([][]int32, len(curriculum.PhaseLevel))}
	for task, phase := range curriculum.TaskPhase {
		if phase != None && (curriculum.Retired == nil || !curriculum.Retired[task]) {
			t.offered[phase] = append(t.offered[phase], int32(task))
		}
	}
	for phase, level := range curriculum.PhaseLevel {
		for int(level) >= len(t.taught) {
			t.taught = append(t.taught, nil)
		}
		if len(t.offered[phase]) > 0 {
			t.taught[level] = append(t.taught[level], int32(phase))
			t.order = append(t.order, int32(phase))
		}
	}
	return t, nil
}

func (c Curriculum) check() error {
	tasks := len(c.TaskPhase)
	if c.MedianTime != nil && len(c.MedianTime) != tasks || c.Retired != nil && len(c.Retired) != tasks {
		return errors.New("estimate: MedianTime and Retired must be nil or as long as TaskPhase")
	}
	if !slices.IsSorted(c.PhaseLevel) || len(c.PhaseLevel) > 0 && c.PhaseLevel[0] < 0 {
		return errors.New("estimate: PhaseLevel must give every phase a level, in teaching order")
	}
	for task, phase := range c.TaskPhase {
		if phase < None || int(phase) >= len(c.PhaseLevel) {
			return fmt.Errorf("estimate: task %d is in phase %d, but there are %d phases", task, phase, len(c.PhaseLevel))
		}
	}
	return nil
}

// Performance classes a solve by its time. Where the time or the task's median is unknown (NaN), nothing shows that it
// was quick, and it is Poor.
func (t *Tutor) Performance(task int32, seconds float32) Performance {
	if t.curriculum.MedianTime == nil || seconds < 0 {
		return Poor
	}
	median, performance := t.curriculum.MedianTime[task], Poor
	if seconds <= float32(GoodTime(median)) {
		performance = Good
	}
	if seconds <= float32(ExcellentTime(median)) {
		performance = Excellent
	}
	return performance
}

// A phase of n tasks is mastered at 2n points, so that halves and nths add up exactly.
func (t *Tutor) masteryPoints(phase int32) int32 { return 2 * int32(len(t.offered[phase])) }

// points is max(p, 1/n) of mastery, where p is 0, ½ or 1.
func (t *Tutor) points(phase int32, performance Performance) int32 {
	return max(int32(performance)*int32(len(t.offered[phase])), 2)
}
