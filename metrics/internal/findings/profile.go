package findings

import (
	"context"
	"math"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
)

// profile is a tested task's first tries as the students' records show them.
type profile struct {
	// A student is among the stronger if their standing exceeds middle, the mean ability of all who tried the task.
	middle float64
	halves [2]half
	// around sums the difficulties of the tasks met just before and after it. It is empty where all tasks have levels.
	around struct{ sum, n float64 }
}

// The halves of a profile.
const (
	weaker = iota
	stronger
)

// half is some first tries, with the sums that relate their success to the students' standing.
type half struct {
	tally.Outcomes
	slopeSums
}

// usual is the success that a sound task of the same difficulty would have among the weaker and the stronger.
func (p *profile) usual() (amongWeaker, amongStronger float64) {
	low, high := p.halves[weaker], p.halves[stronger]
	// The standings were not part of the calibration, so the chances miss the task's own success by a little.
	shift := (float64(low.Solved+high.Solved) - low.chance - high.chance) / (low.weight + high.weight)
	among := func(h half) float64 { return min(1, max(0, (h.chance+shift*h.weight)/float64(h.Attempts))) }
	return among(low), among(high)
}

// drawProfiles goes through the students' records once.
func (s *survey) drawProfiles(ctx context.Context) error {
	const studentsPerCheck = 1024
	s.profiles = make([]*profile, len(s.Tasks))
	if len(s.tested) == 0 {
		return nil
	}
	all, someLackLevel := make([]profile, len(s.tested)), false
	for i, task := range s.tested {
		all[i].middle, s.profiles[task] = s.byTask[task].audience(), &all[i]
		someLackLevel = someLackLevel || s.Tasks[task].Level == history.None
	}
	s.conceptNames, s.conceptsOf = history.NumberNames(table.Map(s.Tasks, func(task history.Task) []string { return task.Concepts }))
	w := s.newStandingWalk()
	for student := range s.abilities {
		if student%studentsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		w.read(student)
		w.judge(student, s.addToProfile)
		if someLackLevel {
			s.addSurroundings(w.tries)
		}
	}
	return nil
}

func (s *survey) addToProfile(try estimate.Try, standing, chance float64) {
	p := s.profiles[try.Task]
	if p == nil {
		return
	}
	h := &p.halves[math.Float64bits(p.middle-standing)>>63] // the sign bit, since a branch here can't be predicted
	h.Add(try.Solved)
	h.add(standing, float64(try.Solved), chance)
}

// addSurroundings slides a window over one student's first tries.
func (s *survey) addSurroundings(tries []estimate.Try) {
	const reach = 4 // tries on either side
	difficulty, window := s.calibration.Difficulty, 0.0
	for _, try := range tries[:min(reach, len(tries))] {
		window += difficulty[try.Task]
	}
	for i, try := range tries {
		if i+reach < len(tries) {
			window += difficulty[tries[i+reach].Task]
		}
		if i > reach {
			window -= difficulty[tries[i-reach-1].Task]
		}
		if p := s.profiles[try.Task]; p != nil {
			p.around.sum += window - difficulty[try.Task]
			p.around.n += float64(min(i, reach) + min(len(tries)-1-i, reach))
		}
	}
}
