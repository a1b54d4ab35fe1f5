package groups

import (
	"math"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/prefetch"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Effect is a group's difference from the reference.
type Effect struct {
	Group, Students int
	Basis           schema.Basis
	contrast.Effects
}

// leastRetained is the overlap in tasks under which a group's effect can't be told from that of its tasks.
const leastRetained = 0.05

// Effects has one for each group with attempts, but the reference.
func (c *Comparison) Effects() (effects []Effect) {
	r := c.newRecords()
	reference := r.sideOf(c.Reference)
	for group, members := range c.byGroup {
		if group == c.Reference || len(members) == 0 {
			continue
		}
		own, pairs, retained := r.sideOf(group), r.pairs(group), c.overlaps[group].retained(c.overlaps[c.Reference])
		e := Effect{Group: group, Students: len(members)}
		e.Effects = contrast.Effects{Success: contrast.Unknown(), Time: contrast.Unknown(), Leaving: contrast.Unknown()}
		switch isPaired := 2*len(pairs) >= min(len(members), len(c.byGroup[c.Reference])); {
		case isPaired && retained >= leastRetained:
			success, time := r.withinStudents(pairs)
			e.Basis, e.Success, e.Time = schema.WithinStudents, restored(success, retained), restored(time, retained)
		case isPaired:
			e.Basis = schema.WithinStudentsOwnTasks
			e.Success, e.Time = r.withinStudents(pairs)
			e.Success.Value -= own.meanDifficulty() - reference.meanDifficulty()
			e.Time.Value += own.meanUsualTime() - reference.meanUsualTime()
		case retained >= leastRetained && own.linkedSet == reference.linkedSet:
			// The calibration mixes up students and tasks only as far as it shrinks abilities.
			shrinkage := 1 - (own.reliability+reference.reliability)/2
			e.Basis, e.Time = schema.BetweenStudents, restored(own.pace.Minus(reference.pace), retained)
			e.Success = restored(own.ability.Minus(reference.ability), retained/(retained+shrinkage*(1-retained)))
		default:
			e.Basis = schema.NoBasis
		}
		if e.Basis != schema.NoBasis && retained >= leastRetained && min(own.stays.Observed, reference.stays.Observed) >= contrast.LeastLeavers {
			e.Leaving = restored(own.leaving.Minus(reference.leaving), retained)
		}
		e.Gain = reference.tries.Gain(e.Success.Value)
		effects = append(effects, e)
	}
	return effects
}

// restored gives back the part of an effect that the tasks' own estimates took up.
func restored(effect contrast.Estimate, retained float64) contrast.Estimate {
	return contrast.Estimate{Value: effect.Value / retained, Variance: effect.Variance / retained}
}

// record is a member's first tries, against what the student's ability and the tasks lead one to expect.
type record struct {
	tries, stays contrast.Sums
	pace         contrast.Pace
	// The sums of the tasks' difficulties, and of their usual log times.
	difficulty, usualTime float64
	linkedSet             int32
}

type records struct {
	*Comparison
	byMember []record
	// byStudent joins the tries of a student's memberships, for those who have several.
	byStudent map[int32]contrast.Sums
}

func (c *Comparison) newRecords() *records {
	a, calibration, times, exits, eases := &c.attempts, c.Calibration, c.Times, c.Exits, contrast.Eases(c.Calibration)
	r := &records{Comparison: c, byMember: make([]record, len(c.members)), byStudent: map[int32]contrast.Sums{}}
	odds := table.Map(calibration.Ability, math.Exp)
	leaving := exits.Rates(len(eases), func(i int) int { return int(a.Task[i]) })
	ahead := prefetch.New(prefetch.By(r.byMember, c.of), prefetch.By(odds, a.Student), prefetch.By(exits.Last, a.Student))
	for i := range a.FirstTries().All() {
		ahead.At(i)
		task := a.Task[i]
		own, odds := &r.byMember[c.of[i]], odds[a.Student[i]]*eases[task]
		own.tries.AddOutcome(a.Solved[i], odds/(1+odds), 0)
		own.difficulty += calibration.Difficulty[task]
		own.linkedSet = calibration.LinkedSet[task]
		if times.Counted.Has(i) {
			own.pace.Slowness += times.Log(i) - times.Usual[task]
			own.pace.Solves++
			own.usualTime += times.Usual[task]
		}
		if exits.Cases.Has(i) {
			own.stays.AddOutcome(exits.Left(i), leaving[task], 0)
		}
	}
	for i := len(odds); i < len(c.members); i++ {
		student := c.members[i].student
		if _, begun := r.byStudent[student]; !begun {
			r.byStudent[student] = r.byMember[student].tries
		}
		r.byStudent[student] = r.byStudent[student].Plus(r.byMember[i].tries)
	}
	return r
}

func (r *records) part(index int32, top, bottom float64) contrast.Part {
	return contrast.Part{Student: r.members[index].student, Clump: int32(r.members[index].began), Top: top, Bottom: bottom}
}

// side is a group's records together, and their means with the students as the units of chance.
type side struct {
	record
	ability, pace, leaving contrast.Side
	reliability, solves    float64
}

func (s side) meanDifficulty() float64 { return s.difficulty / s.tries.Count }
func (s side) meanUsualTime() float64  { return s.usualTime / s.solves }

func (r *records) sideOf(group int) side {
	var abilities, paces, leavings []contrast.Part
	s := side{record: record{linkedSet: history.None}}
	for _, index := range r.byGroup[group] {
		own := &r.byMember[index]
		if own.tries.Count == 0 {
			continue
		}
		ability, reliability := r.abilityOf(index)
		pace, paceReliability := own.pace.Shrunk()
		abilities, paces = append(abilities, r.part(index, ability, reliability)), append(paces, r.part(index, pace, paceReliability))
		leavings = append(leavings, r.part(index, own.stays.Above(), own.stays.Below()))
		s.tries, s.stays = s.tries.Plus(own.tries), s.stays.Plus(own.stays)
		s.difficulty, s.usualTime, s.solves = s.difficulty+own.difficulty, s.usualTime+own.usualTime, s.solves+own.pace.Solves
		s.reliability += reliability
		if s.linkedSet == history.None || own.linkedSet < s.linkedSet {
			s.linkedSet = own.linkedSet
		}
	}
	s.reliability /= float64(len(abilities))
	s.ability, s.pace, s.leaving = contrast.NewSide(abilities), contrast.NewSide(paces), contrast.NewLogSide(leavings)
	return s
}

// abilityOf is a member's ability, shrunk towards 0 by its reliability. The sum of the one over that of the other is a group's
// mean in the marginal model. A student in several groups counts in each by their tries there.
func (r *records) abilityOf(index int32) (ability, reliability float64) {
	student := r.members[index].student
	ability, reliability = r.Calibration.Ability[student], contrast.Reliability(r.Calibration, int(student))
	all, isShared := r.byStudent[student]
	if !isShared {
		return ability, reliability
	}
	own := r.byMember[index].tries
	share := own.Weight / all.Weight
	here := share * reliability / (share*reliability + 1 - reliability)
	return here * (ability/reliability + own.Residual/own.Weight - all.Residual/all.Weight), here
}

// pairs lists the memberships of the students who are both in a group and in the reference.
func (r *records) pairs(group int) (pairs [][2]int32) {
	for _, index := range r.byGroup[group] {
		if other, known := r.find(r.members[index].student, int32(r.Reference)); known {
			pairs = append(pairs, [2]int32{index, other})
		}
	}
	return pairs
}

// withinStudents makes each student a stratum, so that neither ability nor pace need be known. Success is Mantel and
// Haenszel's odds ratio.
func (r *records) withinStudents(pairs [][2]int32) (success, time contrast.Estimate) {
	var odds, times []contrast.Part
	for _, pair := range pairs {
		a, b := &r.byMember[pair[0]], &r.byMember[pair[1]]
		if weight := a.tries.Weight + b.tries.Weight; weight > 0 {
			odds = append(odds, r.part(pair[0], a.tries.Above()*b.tries.Below()/weight, a.tries.Below()*b.tries.Above()/weight))
		}
		if m, n := a.pace.Solves, b.pace.Solves; m*n > 0 {
			times = append(times, r.part(pair[0], (a.pace.Slowness*n-b.pace.Slowness*m)/(m+n), m*n/(m+n)))
		}
	}
	return contrast.NewLogSide(odds).Estimate(), contrast.NewSide(times).Estimate()
}
