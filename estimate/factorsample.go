package estimate

import (
	"encoding/binary"
	"math"
	"slices"
)

// factorSample is the opportunities that the additive factors model is fitted to.
type factorSample struct {
	students   [][]observation
	situations []situation
	exposures  []exposure
	// concepts is in the order in which they were met, which puts those that go together side by side.
	concepts []int32
	// factors is how many coefficients each concept needs.
	factors int
}

// situation is a task met with so much practice of each of its concepts. Many students share one, and the model sets them apart
// only by their abilities.
type situation struct {
	task, observations int32
	from, to           int32 // in factorSample.exposures
}

func (s *factorSample) exposuresIn(at situation) []exposure { return s.exposures[at.from:at.to] }

// exposure is one concept of a situation.
type exposure struct {
	place    int32 // in factorSample.concepts
	earlier  int16 // opportunities, up to the curve's last
	isBeyond bool
}

func (e exposure) value(factor int) float32 {
	switch {
	case factor == slopeFactor:
		return float32(e.earlier)
	case factor == beyondFactor && !e.isBeyond:
		return 0
	}
	return 1
}

// sample takes about a share of the students. Whom it takes depends on nothing that they did.
func (w *practiceWalk) sample(share float64) *factorSample {
	w.restart()
	s := sampler{
		factorSample: &factorSample{factors: slopeFactor + 1}, practiceWalk: w,
		places: filled(len(w.courses), int32(None)), known: map[string]int32{},
	}
	var record []observation
	visit := func(a *practised) {
		if a.isOpportunity && slices.ContainsFunc(a.concepts, s.isOnCurve) {
			record = append(record, observation{s.observe(a), float32(a.solved)})
		}
	}
	for student := range w.origin.Students.Len() {
		// Multiples of the golden ratio spread evenly over any stretch of students.
		if _, draw := math.Modf(float64(student) * math.Phi); draw < share {
			record = record[:0]
			if w.follow(student, visit); len(record) > 0 {
				s.students = append(s.students, slices.Clone(record))
			}
		}
	}
	return s.factorSample
}

// sampler numbers the concepts and the situations as it meets them.
type sampler struct {
	*factorSample
	*practiceWalk
	places []int32 // by concept
	known  map[string]int32
	key    []byte
}

func (s *sampler) isOnCurve(concept int32) bool { return s.courses[concept].opportunities < s.window }

// observe counts an attempt in its situation, and returns the index of that.
func (s *sampler) observe(a *practised) int32 {
	s.key = binary.LittleEndian.AppendUint32(s.key[:0], uint32(a.task))
	for _, concept := range a.concepts {
		s.key = binary.LittleEndian.AppendUint64(s.key, uint64(concept)<<32|uint64(min(s.courses[concept].opportunities, s.window)))
	}
	index, isKnown := s.known[string(s.key)]
	if !isKnown {
		index = int32(len(s.situations))
		s.known[string(s.key)], s.situations = index, append(s.situations, s.newSituation(a))
	}
	s.situations[index].observations++
	return index
}

func (s *sampler) newSituation(a *practised) situation {
	sample, from := s.factorSample, len(s.exposures)
	for _, concept := range a.concepts {
		if s.places[concept] == None {
			s.places[concept], sample.concepts = int32(len(sample.concepts)), append(sample.concepts, concept)
		}
		if !s.isOnCurve(concept) {
			s.factors = beyondFactor + 1
		}
		s.exposures = append(s.exposures, exposure{s.places[concept], int16(min(s.courses[concept].opportunities, s.window-1)), !s.isOnCurve(concept)})
	}
	return situation{task: a.task, from: int32(from), to: int32(len(s.exposures))}
}
