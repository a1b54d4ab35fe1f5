package simulate

import (
	"math/rand/v2"

	"example.com/pipeline/estimate"
)

// selector chooses each student's next task, or history.None for one who has finished.
type selector interface {
	next(*student) int
	record(*student, attempt)
}

func newSelector(w *world) (selector, error) {
	switch w.Selection {
	case SelectSequence:
		return sequence{tasks: w.Tasks}, nil
	case SelectRandom:
		return shuffle{tasks: w.Tasks, random: w.random}, nil
	case SelectMastery:
		return masterySelector{w.course, w.random}, nil
	case SelectInformation:
		return newInformation(w.Options, w.random), nil
	}
	return newTutor(w.course, w.random)
}

// sequence offers the tasks in teaching order.
type sequence struct{ tasks int }

func (q sequence) next(s *student) int { return s.seen.firstAbsent() }

func (q sequence) record(s *student, a attempt) { s.seen.add(int(a.task), q.tasks) }

// shuffle offers any task that the student has not seen.
type shuffle struct {
	tasks  int
	random *rand.Rand
}

func (q shuffle) next(s *student) int {
	for {
		if task := q.random.IntN(q.tasks); !s.seen.has(task) {
			return task
		}
	}
}

func (q shuffle) record(s *student, a attempt) { s.seen.add(int(a.task), q.tasks) }

// tutor follows the mastery tutor, and offers any task to a student who has mastered everything.
type tutor struct {
	*estimate.Tutor
	shuffle
}

func newTutor(c *course, random *rand.Rand) (selector, error) {
	var curriculum estimate.Curriculum
	for i, t := range c.catalogue.Tasks {
		curriculum.TaskPhase = append(curriculum.TaskPhase, int32(t.Phase))
		curriculum.MedianTime = append(curriculum.MedianTime, c.tasks[i].seconds)
	}
	for _, phase := range c.catalogue.Phases {
		curriculum.PhaseLevel = append(curriculum.PhaseLevel, int32(phase.Level))
	}
	mastery, err := estimate.NewTutor(curriculum)
	return tutor{mastery, shuffle{tasks: len(c.tasks), random: random}}, err
}

func (q tutor) progress(s *student) *estimate.Progress {
	if s.progress == nil {
		s.progress = q.NewProgress()
	}
	return s.progress
}

func (q tutor) next(s *student) int {
	if task := q.progress(s).NextTask(q.random.Uint64()); task != estimate.None {
		return int(task)
	}
	return q.shuffle.next(s)
}

func (q tutor) record(s *student, a attempt) {
	q.shuffle.record(s, a)
	if a.solved {
		q.progress(s).Solve(a.task, q.Performance(a.task, float32(a.seconds)))
	}
}
