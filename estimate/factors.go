package estimate

import (
	"context"
	"math"
	"slices"
)

// The standard deviations of the priors, in logits. Those of a concept only keep an always-solved one finite.
const (
	interceptPriorSD  = 5
	slopePriorSD      = 1
	taskEffectPriorSD = 1
)

// The coefficients of a concept, which lie side by side. An attempt is fitted while any of its concepts is within the curve.
// Those that are beyond it keep their last opportunity and add a step, so that long records do not decide their slopes.
const (
	interceptFactor = iota
	slopeFactor
	beyondFactor
	taskFactor // the effect of a task, which only the second fit has
)

// factorSample is the opportunities that the additive factors model is fitted to.
type factorSample struct {
	// Until a regression is laid out, the observations' ranges are of exposures.
	students  [][]observation
	tasks     []int32 // by observation
	exposures []exposure
	// concepts is in the order in which they were met, which puts those that go together side by side.
	concepts []int32
	// factors is how many coefficients each concept needs.
	factors int
}

// exposure is one concept of an observation.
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
	s, places := &factorSample{factors: slopeFactor + 1}, filled(len(w.courses), int32(None))
	var record []observation
	isOnCurve := func(concept int32) bool { return w.courses[concept].opportunities < w.window }
	visit := func(a *practised) {
		if !a.isOpportunity || !slices.ContainsFunc(a.concepts, isOnCurve) {
			return
		}
		from := len(s.exposures)
		for _, concept := range a.concepts {
			if places[concept] == None {
				places[concept], s.concepts = int32(len(s.concepts)), append(s.concepts, concept)
			}
			if !isOnCurve(concept) {
				s.factors = beyondFactor + 1
			}
			s.exposures = append(s.exposures, exposure{places[concept], int16(min(w.courses[concept].opportunities, w.window-1)), !isOnCurve(concept)})
		}
		s.tasks = append(s.tasks, a.task)
		record = append(record, observation{from: int32(from), to: int32(len(s.exposures)), solved: float32(a.solved)})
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
	return s
}

// fit fills in the model's figures of the curves, which still go by concept.
func (s *factorSample) fit(ctx context.Context, learning, start *Learning) error {
	if len(s.students) == 0 {
		return nil
	}
	curves, additive := learning.Curves, s.additiveRegression()
	errors, err := additive.solve(ctx, start.additive)
	if err != nil {
		return err
	}
	order := s.measureOrder()
	for place, concept := range s.concepts {
		c, first := &curves[concept], place*s.factors
		c.Intercept, c.InterceptSE = additive.coefficients[first+interceptFactor], errors[first+interceptFactor]
		if order.concepts[place].squares > 0 {
			c.Slope, c.SlopeSE = additive.coefficients[first+slopeFactor], errors[first+slopeFactor]
		}
	}
	s.expect(additive, curves)

	sameTask := s.sameTaskRegression(additive, order)
	if errors, err = sameTask.solve(ctx, start.sameTask); err != nil {
		return err
	}
	for place, concept := range s.concepts {
		c, slope := &curves[concept], place*(s.factors-slopeFactor)
		if c.OrderVariety = order.variety(place); c.OrderVariety > 0 {
			c.SameTaskSlope, c.SameTaskSlopeSE = c.Slope+sameTask.coefficients[slope], errors[slope]
		}
	}
	learning.additive, learning.sameTask = additive.solution(), sameTask.solution()
	learning.AbilitySD, learning.SameTaskAbilitySD = math.Exp(additive.logSpread), math.Exp(sameTask.logSpread)
	return nil
}

// newRegression has the factors from a first one on for every concept, and no observations yet.
func (s *factorSample) newRegression(firstFactor int) *regression {
	// Up to jointConcepts, all errors are worked out together. More are cut into blocks that take no more memory in all.
	const jointConcepts, leastBlock = 250, 8
	priors := []float64{interceptFactor: interceptPriorSD, slopeFactor: slopePriorSD, beyondFactor: interceptPriorSD}[firstFactor:s.factors]
	concepts := len(s.concepts)
	var terms []regressionTerm
	for _, concept := range s.concepts {
		for factor := firstFactor; factor < s.factors; factor++ {
			terms = append(terms, regressionTerm{concept, int32(factor)})
		}
	}
	return &regression{
		terms: terms, priorSD: slices.Repeat(priors, concepts), reported: concepts * len(priors),
		blockSize: min(concepts, max(leastBlock, jointConcepts*jointConcepts/concepts)) * len(priors),
	}
}

// layOut gives a regression the sample's observations. describe appends the predictors of each, and returns its offset.
func (s *factorSample) layOut(r *regression, describe func(student, nth int, task int32, exposures []exposure) (offset float64)) {
	observations := make([]observation, 0, len(s.tasks))
	for student, record := range s.students {
		for nth, o := range record {
			from := len(r.predictors)
			offset := describe(student, nth, s.tasks[len(observations)], s.exposures[o.from:o.to])
			observations = append(observations, observation{int32(from), int32(len(r.predictors)), float32(offset), o.solved})
		}
		r.students = append(r.students, observations[len(observations)-len(record):])
	}
}

func (s *factorSample) additiveRegression() *regression {
	r := s.newRegression(interceptFactor)
	r.abilities, r.predictors = make([]float64, len(s.students)), make([]predictor, 0, len(s.exposures)*(slopeFactor+1))
	s.layOut(r, func(_, _ int, _ int32, exposures []exposure) float64 {
		for _, e := range exposures {
			for factor := range s.factors {
				if value := e.value(factor); value != 0 {
					r.predictors = append(r.predictors, predictor{e.place*int32(s.factors) + int32(factor), value})
				}
			}
		}
		return 0
	})
	return r
}

// expect sets all of a concept's students against the mean prediction at each opportunity, whether they got there or not.
func (s *factorSample) expect(additive *regression, curves []LearningCurve) {
	type mean struct{ sum, count float64 }
	predictions, weaknesses := make([][]mean, len(s.concepts)), make([][]float64, len(s.concepts))
	for place, concept := range s.concepts {
		predictions[place] = make([]mean, len(curves[concept].Curve))
	}
	latest := filled(len(s.concepts), None)
	for student, record := range s.students {
		for nth, o := range record {
			prediction := additive.logOdds(additive.students[student][nth])
			for _, e := range s.exposures[o.from:o.to] {
				if e.isBeyond {
					continue
				}
				predictions[e.place][e.earlier].sum += prediction
				predictions[e.place][e.earlier].count++
				if latest[e.place] != student {
					latest[e.place], weaknesses[e.place] = student, append(weaknesses[e.place], exp(-additive.abilities[student]))
				}
			}
		}
	}
	for place, concept := range s.concepts {
		for i, prediction := range predictions[place] {
			against, successes := math.Exp(-prediction.sum/prediction.count), 0.0
			for _, weakness := range weaknesses[place] {
				successes += chance(against * weakness)
			}
			curves[concept].Expected[i] = successes / float64(len(weaknesses[place]))
		}
	}
}
