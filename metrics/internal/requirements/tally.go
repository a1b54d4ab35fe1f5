package requirements

import (
	"cmp"
	"slices"
)

// score counts cases, and those that met a requirement.
type score struct{ cases, met int }

func (s *score) add(met bool) {
	var one int
	if met {
		one = 1
	}
	s.cases, s.met = s.cases+1, s.met+one
}

func (s score) broken() int { return s.cases - s.met }

// ratio is NaN without cases.
func (s score) ratio() float64 { return float64(s.met) / float64(s.cases) }

// tally keeps one requirement's cases.
type tally struct {
	// among holds the cases that the requirement is about, and weeks and tasks break them down. others holds the rest.
	among, others score
	weeks, tasks  []score
}

func (t tally) all() score {
	return score{t.among.cases + t.others.cases, t.among.met + t.others.met}
}

// count records a case at the week and task of a step.
func (t *tally) count(at *step, met bool) {
	if at.early {
		return
	}
	t.among.add(met)
	t.tasks[at.task].add(met)
	if len(t.weeks) > 0 {
		t.weeks[at.week].add(met)
	}
}

// countStudent records a student as one case, at the step that took longest of those that decided it. A student whom the
// requirement is not about counts only in the figure over all.
func (t *tally) countStudent(deciding []step, about, met bool) {
	if last := len(deciding) - 1; last >= 0 && deciding[last].early {
		return
	}
	if !about {
		t.others.add(met)
		return
	}
	inTerm := slices.IndexFunc(deciding, func(s step) bool { return !s.early })
	longest := slices.MaxFunc(deciding[inTerm:], func(a, b step) int { return cmp.Compare(a.practice, b.practice) })
	t.count(&longest, met)
}
