package estimate

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
)

// Mastery is where a tutor has each student at the end of a log, and how the students fared in each phase.
type Mastery struct {
	// By student. All are None for a student who has mastered everything.
	Level, Phase, NextTask []int32
	// By student: the skill in that level and that phase; NaN where they are None.
	LevelSkill, PhaseSkill []float64

	Phases []PhaseCounts
	// LevelMastered counts the students who mastered all of a level's phases. It ends at the last level that has a phase.
	LevelMastered []int
}

// PhaseCounts sums up a phase. One that offers no task is never reached or mastered.
type PhaseCounts struct {
	// Reached counts the students with attempts who mastered every phase before this one, and Mastered those who
	// mastered this one, in whatever order.
	Reached, Mastered int
	// Guided counts the attempts made while this was the tutor's phase, and Followed those of them that were in it.
	Guided, Followed int
	// Solves counts the first solves of its tasks, by Performance.
	Solves [Excellent + 1]int
}

// Replay runs the tutor over a log. A student's next task is drawn from settings.Seed and their id, so it does not
// depend on who else is in the log. If ids is nil, the student's index stands in.
func (t *Tutor) Replay(ctx context.Context, log *Responses, ids *array.String, settings Settings) (*Mastery, error) {
	if len(t.curriculum.TaskPhase) != log.tasks {
		return nil, fmt.Errorf("estimate: the curriculum has %d tasks, but the log %d", len(t.curriculum.TaskPhase), log.tasks)
	}
	if ids != nil && ids.Len() != log.students {
		return nil, fmt.Errorf("estimate: there are %d ids, but %d students", ids.Len(), log.students)
	}
	m := t.newMastery(log.students)
	performances, progress := t.performances(log), t.NewProgress()
	stoppedAt := make([]int, len(t.order)+1)
	for student := range log.students {
		if student%studentsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		record := log.records.Of(student)
		progress.Reset()
		if len(record) > 0 {
			m.follow(progress, record, performances[log.records.From[student]:])
			stoppedAt[progress.position]++
		}
		m.countMastered(progress)
		m.place(student, progress, studentSeed(ids, student, settings.Seed))
	}
	reached := stoppedAt[len(t.order)]
	for position, phase := range slices.Backward(t.order) {
		reached += stoppedAt[position]
		m.Phases[phase].Reached = reached
	}
	return m, nil
}

// studentsPerCheck is how many students a loop goes through between looks at its context.
const studentsPerCheck = 4096

func (t *Tutor) newMastery(students int) *Mastery {
	return &Mastery{
		Level: filled[int32](students, None), Phase: filled[int32](students, None), NextTask: filled[int32](students, None),
		LevelSkill: filled(students, math.NaN()), PhaseSkill: filled(students, math.NaN()),
		Phases: make([]PhaseCounts, len(t.offered)), LevelMastered: make([]int, len(t.taught)),
	}
}

// performances classes every attempt as if it were solved, in the order of the records.
func (t *Tutor) performances(log *Responses) []Performance {
	performances, cursor := make([]Performance, len(log.records.Responses)), slices.Clone(log.records.From)
	for i, seconds := range log.attempts.Time {
		student := log.attempts.Student[i]
		performances[cursor[student]] = t.Performance(log.attempts.Task[i], seconds)
		cursor[student]++
	}
	return performances
}

func (m *Mastery) follow(progress *Progress, record []history.Response, performances []Performance) {
	current := progress.Phase()
	for k, response := range record {
		phase := progress.tutor.curriculum.TaskPhase[response.Task()]
		if current != None {
			m.Phases[current].Guided++
			if phase == current {
				m.Phases[current].Followed++
			}
		}
		if phase != None && response.Solved() == 1 && response.Tries()&SolvedBefore == 0 {
			m.Phases[phase].Solves[performances[k]]++
			progress.Solve(response.Task(), performances[k])
			current = progress.Phase()
		}
	}
}

func (m *Mastery) countMastered(progress *Progress) {
	t := progress.tutor
	for _, phase := range progress.mastered {
		m.Phases[phase].Mastered++
		// A level is looked at once, from its first phase.
		if level := t.curriculum.PhaseLevel[phase]; phase == t.taught[level][0] && progress.LevelSkill(level) == 1 {
			m.LevelMastered[level]++
		}
	}
}

func (m *Mastery) place(student int, progress *Progress, seed uint64) {
	phase := progress.Phase()
	if phase == None {
		return
	}
	level := progress.tutor.curriculum.PhaseLevel[phase]
	m.Level[student], m.LevelSkill[student] = level, progress.LevelSkill(level)
	m.Phase[student], m.PhaseSkill[student] = phase, progress.PhaseSkill(phase)
	m.NextTask[student] = progress.NextTask(seed)
}

func studentSeed(ids *array.String, student int, seed int64) uint64 {
	if ids == nil {
		return uint64(seed)<<32 ^ uint64(student)
	}
	return xxh3.HashStringSeed(ids.Value(student), uint64(seed))
}
