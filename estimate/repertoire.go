package estimate

import (
	"math"

	"example.com/pipeline/internal/rowset"
)

// skill is a student's past in one concept. It takes 12 bytes, as a log may have one for every attempt.
type skill struct {
	concept        int32
	rating         float32 // what the student's ability gains in this concept
	recent         int16   // a moving average of the outcomes, from -recentUnit to recentUnit
	solved, failed uint8   // they stop at 255
}

const (
	recentUnit   = 1 << 14
	recentWeight = 0.3
	// skillVariance does not shrink with the responses, since a student's skill keeps changing.
	skillVariance = 0.15
)

func (s *skill) belief() belief { return belief{mean: s.rating, variance: skillVariance} }

func (s *skill) learn(share float32, lesson surprise, solved uint8) {
	s.rating += share * skillVariance * lesson.gain
	s.recent += int16(recentWeight * (recentUnit*(2*float32(solved)-1) - float32(s.recent)))
	s.solved += solved & uint8(rowset.OneIf(s.solved < math.MaxUint8))
	s.failed += ^solved & uint8(rowset.OneIf(s.failed < math.MaxUint8))
}

// repertoire holds a student's skills in the concepts that they have practised, with the latest last.
type repertoire []skill

// maxRepertoire bounds the search for a skill. Beyond it, the one that has lain unused the longest is forgotten.
const maxRepertoire = 256

// find returns the place of a concept's skill, or None.
func (r repertoire) find(concept int32) int {
	for place := len(r) - 1; place >= 0; place-- {
		if r[place].concept == concept {
			return place
		}
	}
	return None
}

// practise makes a concept's skill the latest, and begins it if need be.
func (r repertoire) practise(concept int32) repertoire {
	latest, place := skill{concept: concept}, r.find(concept)
	switch {
	case place != None:
		latest = r[place]
	case len(r) < maxRepertoire:
		return append(r, latest)
	default:
		place = 0
	}
	for ; place+1 < len(r); place++ { // mostly a step or two, for which copy is slow
		r[place] = r[place+1]
	}
	r[place] = latest
	return r
}
