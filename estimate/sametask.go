package estimate

import "slices"

// taskOrder is when in their practice of a concept students meet each of its tasks.
type taskOrder struct {
	pairOf   []int32 // by exposure: its task and concept, as an index into pairs
	pairs    []pairOrder
	concepts []conceptOrder // by place
}

// pairOrder sums the exposures to a concept at one task.
type pairOrder struct {
	count  float32
	values [beyondFactor + 1]float32
}

func (p *pairOrder) mean(factor int) float32 { return p.values[factor] / p.count }

// conceptOrder has the squared deviations of a concept's opportunities: from their mean, and from the mean at the same task.
type conceptOrder struct {
	count, tasks, mean       float64
	squares, sameTaskSquares float64
}

func (s *factorSample) measureOrder() *taskOrder {
	order := &taskOrder{pairOf: make([]int32, 0, len(s.exposures)), concepts: make([]conceptOrder, len(s.concepts))}
	indexes := map[uint64]int32{}
	for _, at := range s.situations {
		for _, e := range s.exposuresIn(at) {
			key := uint64(at.task)<<32 | uint64(e.place)
			index, known := indexes[key]
			if !known {
				index, order.pairs = int32(len(order.pairs)), append(order.pairs, pairOrder{})
				indexes[key] = index
				order.concepts[e.place].tasks++
			}
			order.add(e, index, float64(at.observations))
		}
	}
	for _, at := range s.situations {
		for i, e := range s.exposuresIn(at) {
			deviation := float64(e.value(slopeFactor) - order.pairAt(at, i).mean(slopeFactor))
			order.concepts[e.place].sameTaskSquares += float64(at.observations) * deviation * deviation
		}
	}
	return order
}

// pairAt is that of a situation's nth exposure.
func (o *taskOrder) pairAt(at situation, nth int) *pairOrder {
	return &o.pairs[o.pairOf[int(at.from)+nth]]
}

// add counts an exposure so many times.
func (o *taskOrder) add(e exposure, index int32, times float64) {
	o.pairOf = append(o.pairOf, index)
	pair, concept := &o.pairs[index], &o.concepts[e.place]
	pair.count += float32(times)
	for factor := range pair.values {
		pair.values[factor] += float32(times) * e.value(factor)
	}
	earlier := float64(e.earlier)
	deviation := earlier - concept.mean
	concept.count += times
	concept.mean += times * deviation / concept.count
	concept.squares += times * deviation * (earlier - concept.mean)
}

// variety is NaN where no task was met twice, or every student had one opportunity.
func (o *taskOrder) variety(place int) float64 {
	c := o.concepts[place]
	return min(1, c.sameTaskSquares/(c.count-c.tasks)/(c.squares/(c.count-1)))
}

// sameTaskRegression fits what the additive model leaves over: an effect for each task, and a change of each slope. The
// opportunities are measured from their mean at the task, so the slopes owe nothing to which tasks come later, and the
// effects' prior does not lean on them.
func (s *factorSample) sameTaskRegression(additive *regression, order *taskOrder) *regression {
	r := s.newRegression(slopeFactor)
	r.abilities, r.logSpread = slices.Clone(additive.abilities), additive.logSpread
	r.predictors = make([]predictor, 0, len(s.exposures)+len(s.situations))
	effects := map[int32]int32{} // by task
	s.layOut(r, func(index int, at situation) float64 {
		for i, e := range s.exposuresIn(at) {
			for factor := slopeFactor; factor < s.factors; factor++ {
				if value := e.value(factor) - order.pairAt(at, i).mean(factor); value != 0 {
					r.predictors = append(r.predictors, predictor{e.place*int32(s.factors-slopeFactor) + int32(factor-slopeFactor), value})
				}
			}
		}
		effect, known := effects[at.task]
		if !known {
			effect = int32(len(r.priorSD))
			effects[at.task], r.priorSD = effect, append(r.priorSD, taskEffectPriorSD)
			r.terms = append(r.terms, regressionTerm{at.task, taskFactor})
		}
		r.predictors = append(r.predictors, predictor{effect, 1})
		return additive.logOdds(additive.rows[index])
	})
	return r
}
