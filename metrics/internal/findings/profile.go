package findings

import (
	"context"
	"math"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/prefetch"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
)

// profile is a task's first tries as the students' records show them, in two halves. A student is among the stronger if their
// standing exceeds the mean ability of all who tried the task.
type profile [2]half

// surroundings sums the difficulties of the tasks met just before and after one.
type surroundings struct{ sum, n float64 }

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
	low, high := p[weaker], p[stronger]
	// The standings were not part of the calibration, so the chances miss the task's own success by a little.
	shift := (float64(low.Solved+high.Solved) - low.chance - high.chance) / (low.weight + high.weight)
	among := func(h half) float64 { return min(1, max(0, (h.chance+shift*h.weight)/float64(h.Attempts))) }
	return among(low), among(high)
}

// drawProfiles goes through the students' records once.
func (s *survey) drawProfiles(ctx context.Context) error {
	const studentsPerCheck = 1024
	if len(s.tested) == 0 {
		return nil
	}
	s.profiles, s.around = make([]profile, len(s.Tasks)), make([]surroundings, len(s.Tasks))
	middles := table.Map(s.byTask, func(t sums) float64 { return t.audience() })
	someLackLevel := slices.ContainsFunc(s.tested, func(task int) bool { return s.Tasks[task].Level == history.None })
	s.conceptNames, s.conceptsOf = history.NumberNames(table.Map(s.Tasks, func(task history.Task) []string { return task.Concepts }))
	w, ahead := s.newStandingWalk(), prefetch.NewWalk(s.log.Attempts.Records()).ByTask(s.profiles).ByTask(middles).ByTask(s.ease)
	if someLackLevel {
		ahead.ByTask(s.around).ByTask(s.calibration.Difficulty)
	}
	for student := range s.abilities {
		if student%studentsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		ahead.At(student)
		w.read(student)
		w.judge(student)
		addToProfiles(s.profiles, middles, w.tries, w.standings)
		if someLackLevel {
			s.addSurroundings(w.tries)
		}
	}
	return nil
}

func addToProfiles(profiles []profile, middles []float64, tries []estimate.Try, standings []standing) {
	for i, try := range tries {
		by := standings[i]
		h := &profiles[try.Task][math.Float64bits(middles[try.Task]-by.ability)>>63] // the sign bit, since a branch can't be predicted
		h.Add(try.Solved)
		h.add(by.ability, float64(try.Solved), by.chance)
	}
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
		around := &s.around[try.Task]
		around.sum += window - difficulty[try.Task]
		around.n += float64(min(i, reach) + min(len(tries)-1-i, reach))
	}
}
