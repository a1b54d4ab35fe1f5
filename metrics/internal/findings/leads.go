package findings

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/metrics/internal/contrast"
)

// A task with a few dozen students can show a fault without proving it among thousands of tasks. It is then a lead.

// suspicion is the log odds that a task has a fault rather than none, from some independent signs.
type suspicion struct {
	task int
	// prior is the log odds before any sign, logRatio the log likelihood ratio of the signs, and information its variance.
	prior, logRatio, information float64
}

// newSuspicion starts lower for a task with few students, whose signs are more often chance and matter to fewer.
func (s *survey) newSuspicion(task int) suspicion {
	const ample = 5 // times the students that a test needs
	return suspicion{task: task, prior: math.Log(min(1, s.byTask[task].students()/float64(ample*s.MinStudents)))}
}

// with adds a sign that is normal, about 0 in a sound task and about ifFaulty in a faulty one.
func (u suspicion) with(sign contrast.Estimate, ifFaulty float64) suspicion {
	u.logRatio += (sign.Value - ifFaulty/2) * ifFaulty / sign.Variance
	u.information += ifFaulty * ifFaulty / sign.Variance
	return u
}

func (u suspicion) logOdds() float64 { return u.prior + u.logRatio }

// risk is the chance that a sound task reaches some log odds.
func (u suspicion) risk(logOdds float64) float64 {
	return distuv.UnitNormal.CDF((u.prior - u.information/2 - logOdds) / math.Sqrt(u.information))
}

// leadLogOdds is what a lead needs: about seven to one at the usual significance.
func (s *survey) leadLogOdds() float64 { return -math.Log(3 * s.Significance) }

func (s *survey) isLead(u suspicion) bool { return s.hasLeads && u.logOdds() >= s.leadLogOdds() }

// exceedChance reports whether clearly more of some suspicions reach a lead's odds than would among sound tasks. Only then does a
// log have leads, so a sound one has none however many tasks it has.
func (s *survey) exceedChance(suspicions []suspicion) bool {
	const timesChance, beyondChance = 1.5, 4
	var reached, byChance float64
	for _, u := range suspicions {
		byChance += u.risk(s.leadLogOdds())
		if u.logOdds() >= s.leadLogOdds() {
			reached++
		}
	}
	return reached >= timesChance*byChance+beyondChance
}
