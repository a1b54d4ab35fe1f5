package requirements

import "math"

// score counts cases, and those that met a requirement.
type score struct{ cases, met int }

func (s *score) add(met bool) {
	s.cases++
	if met {
		s.met++
	}
}

func (s score) broken() int { return s.cases - s.met }

func (s score) ratio() float64 {
	if s.cases == 0 {
		return math.NaN()
	}
	return float64(s.met) / float64(s.cases)
}

// tally keeps one requirement's cases.
type tally struct {
	// among holds the cases that the requirement is about, and weeks and tasks break them down. all holds the rest too.
	among, all   score
	weeks, tasks []score
}

// count records a case at the week and task of a step.
func (t *tally) count(at *step, met bool) {
	t.among.add(met)
	t.all.add(met)
	t.tasks[at.task].add(met)
	if len(t.weeks) > 0 {
		t.weeks[at.week].add(met)
	}
}

// countStudent records a student as one case, at the step that took longest of those that decided it. A student whom the
// requirement is not about counts only in the figure over all.
func (t *tally) countStudent(deciding []step, about, met bool) {
	if !about {
		t.all.add(met)
		return
	}
	longest := &deciding[0]
	for i := range deciding {
		if deciding[i].practice > longest.practice {
			longest = &deciding[i]
		}
	}
	t.count(longest, met)
}
