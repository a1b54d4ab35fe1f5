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

// layOut gives a regression a row for each situation. describe appends the predictors of one, and returns its offset.
func (s *factorSample) layOut(r *regression, describe func(index int, at situation) (offset float64)) {
	r.students, r.rows = s.students, make([]designRow, len(s.situations))
	for index, at := range s.situations {
		from := len(r.predictors)
		offset := describe(index, at)
		r.rows[index] = designRow{int32(from), int32(len(r.predictors)), float32(offset)}
	}
}

func (s *factorSample) additiveRegression() *regression {
	r := s.newRegression(interceptFactor)
	r.abilities, r.predictors = make([]float64, len(s.students)), make([]predictor, 0, len(s.exposures)*(slopeFactor+1))
	s.layOut(r, func(_ int, at situation) float64 {
		for _, e := range s.exposuresIn(at) {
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
	for index, at := range s.situations {
		prediction, count := additive.logOdds(additive.rows[index]), float64(at.observations)
		for _, e := range s.exposuresIn(at) {
			if !e.isBeyond {
				predictions[e.place][e.earlier].sum += count * prediction
				predictions[e.place][e.earlier].count += count
			}
		}
	}
	latest := filled(len(s.concepts), None)
	for student, record := range s.students {
		for _, o := range record {
			for _, e := range s.exposuresIn(s.situations[o.row]) {
				if !e.isBeyond && latest[e.place] != student {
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
