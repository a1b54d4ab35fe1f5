package estimate

import (
	"math"
	"math/rand/v2"
)

// Progress is one student's way through a Tutor's curriculum.
type Progress struct {
	tutor    *Tutor
	points   []int32  // by phase
	solved   []uint64 // a bit for each task
	history  []int32  // the tasks solved, so that Reset costs only what the student did
	mastered []int32  // the phases mastered
	position int      // in tutor.order, of the first phase not mastered
}

// NewProgress returns the state of a student who has solved nothing.
func (t *Tutor) NewProgress() *Progress {
	return &Progress{tutor: t, points: make([]int32, len(t.offered)), solved: make([]uint64, len(t.curriculum.TaskPhase)/64+1)}
}

// Reset readies p for another student.
func (p *Progress) Reset() {
	for _, task := range p.history {
		p.solved[task/64], p.points[p.tutor.curriculum.TaskPhase[task]] = 0, 0
	}
	p.history, p.mastered, p.position = p.history[:0], p.mastered[:0], 0
}

// Solve records a solved attempt. The skill s of the task's phase becomes min(1, s + max(p, 1/n)), where p is 1, ½ or 0
// from Excellent to Poor and n is the phase's tasks. Only a task's first solve counts.
func (p *Progress) Solve(task int32, performance Performance) {
	t := p.tutor
	phase := t.curriculum.TaskPhase[task]
	if phase == None || p.hasSolved(task) {
		return
	}
	p.solved[task/64] |= 1 << uint(task%64)
	p.history = append(p.history, task)
	if p.hasMastered(phase) {
		return
	}
	p.points[phase] += t.points(phase, performance)
	if p.hasMastered(phase) {
		p.mastered = append(p.mastered, phase)
		for p.position < len(t.order) && p.hasMastered(t.order[p.position]) {
			p.position++
		}
	}
}

func (p *Progress) hasSolved(task int32) bool { return p.solved[task/64]>>uint(task%64)&1 != 0 }
func (p *Progress) hasMastered(phase int32) bool {
	return p.points[phase] >= p.tutor.masteryPoints(phase)
}

// Phase is where the tutor has the student: the first unmastered phase of the first unmastered level, or None once all
// are mastered.
func (p *Progress) Phase() int32 {
	if p.position == len(p.tutor.order) {
		return None
	}
	return p.tutor.order[p.position]
}

// PhaseSkill runs from 0 to 1, which is mastery. It is NaN for a phase that offers no task.
func (p *Progress) PhaseSkill(phase int32) float64 {
	return min(1, float64(p.points[phase])/float64(p.tutor.masteryPoints(phase)))
}

// LevelSkill is the mean skill of the level's phases that offer a task, or NaN if none does.
func (p *Progress) LevelSkill(level int32) float64 {
	if int(level) >= len(p.tutor.taught) {
		return math.NaN()
	}
	var sum float64
	for _, phase := range p.tutor.taught[level] {
		sum += p.PhaseSkill(phase)
	}
	return sum / float64(len(p.tutor.taught[level]))
}

// NextTask draws uniformly among the unsolved tasks of Phase, or is None once all phases are mastered. With the same
// seed it stays the same task until the student solves it or masters the phase.
func (p *Progress) NextTask(seed uint64) int32 {
	phase := p.Phase()
	if phase == None {
		return None
	}
	var random rand.PCG
	random.Seed(seed, uint64(phase))
	// Solving all of a phase's tasks masters it, so one is left to find.
	for offered := p.tutor.offered[phase]; ; {
		if task := offered[random.Uint64()%uint64(len(offered))]; !p.hasSolved(task) {
			return task
		}
	}
}
