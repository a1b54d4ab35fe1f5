package simulate

import (
	"cmp"
	"errors"
	"math"

	"example.com/pipeline/internal/bounds"
)

// What is allotted to the arms of an experiment.
const (
	NoArms        = "none"
	ArmsByStudent = "student"
	ArmsByAttempt = "attempt"
)

func (o Options) hasArms() bool { return cmp.Or(o.Arms, NoArms) != NoArms }

func (o Options) validateArms() error {
	switch {
	case o.Groups < 2 && (o.hasArms() || countOf(o.Faults, Unfair) > 0):
		return errors.New("--arms and --faults unfair need at least 2 --groups")
	case o.ArmEffect != 0 && !o.hasArms():
		return errors.New("--arm-effect needs --arms")
	}
	return cmp.Or(oneOf("arms", cmp.Or(o.Arms, NoArms), NoArms, ArmsByStudent, ArmsByAttempt), bounds.Check("--arm-effect", o.ArmEffect, -5, 5))
}

// condition gives an attempt's group, and the factor that this puts on its odds.
func (w *world) condition(s *student, t *task) (group int, factor float64) {
	if group = s.Group; w.Arms == ArmsByAttempt {
		group = w.newGroup()
	}
	if w.Groups > 1 && group == w.Groups-1 {
		return group, math.Exp(w.ArmEffect - t.unfairBy)
	}
	return group, 1
}
