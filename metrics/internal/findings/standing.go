package findings

import (
	"math"
	"slices"

	"example.com/pipeline/estimate"
)

// A student's standing at a first try is their ability, plus a share of each of two forms: how much better than that ability
// they do on the other tasks of its concepts, and on the tasks just before and after it. The try itself is part of none.
const (
	conceptForm = iota
	nearbyForm
	forms
)

const (
	// nearbyDecay is how much less a try counts for each one that lies between. About six on either side matter.
	nearbyDecay = 0.85
	// formPrecision shrinks a form towards 0, as would eight tries of even chances that went as expected.
	formPrecision = 2
)

// surprise sums how far some tries went better than expected, and their information.
type surprise struct{ residual, weight float64 }

func (a surprise) plus(b surprise) surprise {
	return surprise{a.residual + b.residual, a.weight + b.weight}
}

func (a surprise) times(factor float64) surprise {
	return surprise{a.residual * factor, a.weight * factor}
}

// form is by how many logits the tries exceed an ability that lies so far above the one that they were measured from.
func (a surprise) form(above float64) float64 {
	return (a.residual - above*a.weight) / (a.weight + formPrecision)
}

// standing is the ability behind a try, with the chance that it gives.
type standing struct{ ability, chance float64 }

// standingWalk reads one student's first tries at a time, and reuses its memory.
type standingWalk struct {
	*survey
	// shares says how much of each form carries over to a try. Both are 0 where one ability says it all.
	shares [forms]float64

	tries []estimate.Try
	// By try.
	standings   []standing
	own, nearby []surprise
	form        [][forms]float64
	byConcept   []surprise
}

func (s *survey) newStandingWalk() *standingWalk {
	w := &standingWalk{survey: s, byConcept: make([]surprise, len(s.conceptNames))}
	w.shares = w.fitShares()
	return w
}

func (w *standingWalk) read(student int) {
	w.tries = w.responses.AppendFirstTries(w.tries[:0], student)
}

// measureForms finds the forms at each of the tries that were read.
func (w *standingWalk) measureForms(student int) {
	who, ability, n := &w.abilities[student], w.calibration.Ability[student], len(w.tries)
	w.own, w.nearby, w.form = resized(w.own, n), resized(w.nearby, n), resized(w.form, n)
	odds := math.Exp(ability)
	var before, after surprise
	for i, try := range w.tries {
		chance := 1 - 1/(1+odds*w.ease[try.Task])
		own := surprise{float64(try.Solved) - chance, chance * (1 - chance)}
		w.own[i], w.nearby[i] = own, before
		before = before.times(nearbyDecay).plus(own)
		for _, concept := range w.conceptsOf[try.Task] {
			w.byConcept[concept] = w.byConcept[concept].plus(own)
		}
	}
	for i := n - 1; i >= 0; i-- {
		try := w.tries[i]
		var inConcepts surprise
		for _, concept := range w.conceptsOf[try.Task] {
			inConcepts = inConcepts.plus(w.byConcept[concept]).plus(w.own[i].times(-1))
		}
		leftOut := float64(who.Without[try.Solved]) - ability
		w.form[i][conceptForm], w.form[i][nearbyForm] = inConcepts.form(leftOut), w.nearby[i].plus(after).form(leftOut)
		after = after.times(nearbyDecay).plus(w.own[i])
	}
	for _, try := range w.tries {
		for _, concept := range w.conceptsOf[try.Task] {
			w.byConcept[concept] = surprise{}
		}
	}
}

// fitShares regresses the outcomes on the forms, by one Newton step on a sample of the students. Each share gives up two
// standard errors, so a form that the log does not show counts for nothing.
func (w *standingWalk) fitShares() (shares [forms]float64) {
	const enoughAttempts, errors, rounds = 200_000, 2, 20
	const leastShares = 0.15 // less would add nothing to the ability but time
	var gradient [forms]float64
	var information [forms][forms]float64
	for student := 0; student < len(w.abilities); student += max(1, w.responses.Len()/enoughAttempts) {
		w.read(student)
		w.measureForms(student)
		for i, try := range w.tries {
			if w.byTask[try.Task].students() < float64(w.MinStudents) { // its difficulty is mostly this very try
				continue
			}
			chance := w.abilities[student].Chance(w.ease[try.Task], try.Solved)
			for j, form := range w.form[i] {
				gradient[j] += (float64(try.Solved) - chance) * form
				for k, other := range w.form[i] {
					information[j][k] += chance * (1 - chance) * form * other
				}
			}
		}
	}
	for round := range rounds * forms {
		j, other := round%forms, (round+1)%forms
		if own := information[j][j]; own > 0 {
			shares[j] = max(0, gradient[j]-information[j][other]*shares[other]-errors*math.Sqrt(own)) / own
		}
	}
	if shares[conceptForm]+shares[nearbyForm] < leastShares {
		return [forms]float64{}
	}
	return shares
}

// judge finds the standing behind each of the tries that were read.
func (w *standingWalk) judge(student int) {
	who, hasForms := &w.abilities[student], w.shares != [forms]float64{}
	if hasForms {
		w.measureForms(student)
	}
	standings, eases := resized(w.standings, len(w.tries)), w.ease
	for i, try := range w.tries {
		ability, ease := float64(who.Without[try.Solved]), eases[try.Task]
		if hasForms {
			form := w.shares[conceptForm]*w.form[i][conceptForm] + w.shares[nearbyForm]*w.form[i][nearbyForm]
			ability, ease = ability+form, ease*oddsFactor(form)
		}
		standings[i] = standing{ability, who.Chance(ease, try.Solved)}
	}
	w.standings = standings
}

// oddsFactor is e to a form, by Padé's approximant. It is within 1% up to 1.4 logits, and takes a fraction of the time.
func oddsFactor(form float64) float64 {
	const furthest = 3 // it would turn back beyond
	if math.Abs(form) > furthest {
		return math.Exp(form)
	}
	even := 12 + form*form
	return (even + 6*form) / (even - 6*form)
}

// resized returns a slice of some length, whose contents are arbitrary.
func resized[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }
