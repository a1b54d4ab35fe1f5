package requirements

import (
	"cmp"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/rowset"
)

// score counts cases, and those that met a requirement, and those whose attempt was solved.
type score struct{ cases, met, solved int }

func (s *score) add(met, solved bool) {
	s.cases, s.met, s.solved = s.cases+1, s.met+int(rowset.OneIf(met)), s.solved+int(rowset.OneIf(solved))
}

func (s score) unsolved() int { return s.cases - s.solved }

// tooSlow makes sense only where a case must be solved in time to be met.
func (s score) tooSlow() int { return s.solved - s.met }

func (s score) broken() int { return s.cases - s.met }

// ratio is NaN without cases.
func (s score) ratio() float64 { return float64(s.met) / float64(s.cases) }

// tally keeps one requirement's cases.
type tally struct {
	// among holds the cases that the requirement is about, and weeks and tasks break them down. others holds the rest.
	among, others score
	weeks, tasks  []score
	calendar      history.Calendar
}

func (t tally) all() score {
	return score{cases: t.among.cases + t.others.cases, met: t.among.met + t.others.met}
}

// count records a case at the week and task of a step.
func (t *tally) count(at *step, met bool) {
	if at.early {
		return
	}
	t.among.add(met, at.solved)
	t.tasks[at.task].add(met, at.solved)
	if len(t.weeks) > 0 {
		t.weeks[t.calendar.WeekOf(at.day)].add(met, at.solved)
	}
}

// countStudent records a student as one case, at the step that took longest of those that decided it. A student whom the
// requirement is not about counts only in the figure over all.
func (t *tally) countStudent(deciding []step, about, met bool) {
	if last := len(deciding) - 1; last >= 0 && deciding[last].early {
		return
	}
	if !about {
		t.others.add(met, false)
		return
	}
	inTerm := slices.IndexFunc(deciding, func(s step) bool { return !s.early })
	longest := slices.MaxFunc(deciding[inTerm:], func(a, b step) int { return cmp.Compare(a.practice, b.practice) })
	t.count(&longest, met)
}
