package findings

import (
	"math"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

const (
	// Nothing says that tasks without a level should be alike, so one must stand out by this many times min_gap, and they are
	// taken to spread by at least this part of it.
	unlevelledGap, unlevelledSpread = 1.5, 0.5
	// A broken task is taken to lie this many times min_gap above its peers.
	brokenGap = 2
	// hardCritical is by how many standard errors even a lead must be harder than its peers.
	hardCritical = 3
	// leastInConcept is how many tested tasks a concept needs to be their yardstick.
	leastInConcept = 4
)

// unlevelledOutliers finds the tasks without a level that are much harder than their concept, or else than the tasks that
// students meet around them. Like a bank, they are judged by their own spread. An easy one is no fault, since it has no place to miss.
func (s *survey) unlevelledOutliers() []outlier {
	candidates, spread, broken := s.unlevelled.tasks, s.unlevelled.spread, s.suspectBroken()
	test := s.newScreen(unlevelledGap*s.MinGap, spread, readingsOf(candidates), contrast.OneSided)

	var outliers []outlier
	for i, o := range candidates {
		// The error of a task that nobody solves is wide, but only upwards, so sampling is judged by the likelihood ratio.
		tries, usual := s.settledTries(o.task), s.successIfEasier(o.task, o.gap)
		solves := contrast.Proportion{Events: tries.Observed, N: tries.Count}
		beyondChance, amongPeers := math.Sqrt(solves.Deviance(usual/(1-usual))), o.Widened(spread)
		if o.gap < s.MinGap || beyondChance < hardCritical {
			continue
		}
		farOut := o.gap >= test.Least && amongPeers.Z() > test.SpreadCritical
		sure := beyondChance > test.Critical && (farOut || broken[i].logOdds() > math.Log(float64(len(candidates))))
		if sure || s.isLead(broken[i]) {
			o.lead, o.sureness = !sure, broken[i].logOdds()
			if farOut {
				o.sureness = max(o.sureness, s.newSuspicion(o.task).with(amongPeers, o.gap).logOdds())
			}
			outliers = append(outliers, o)
		}
	}
	return outliers
}

// suspectBroken weighs two signs: that a task is hard, and that the strong fail it too. A task that is hard by design is still
// solved by the strongest.
func (s *survey) suspectBroken() []suspicion {
	if len(s.unlevelled.tasks) == 0 {
		return nil
	}
	shortfalls := make(map[int]contrast.Estimate, len(s.slopes.shortfalls))
	for _, r := range s.slopes.shortfalls {
		shortfalls[r.task] = r.Widened(s.slopes.spread)
	}
	return table.Map(s.unlevelled.tasks, func(o outlier) suspicion {
		u := s.newSuspicion(o.task).with(o.Widened(s.unlevelled.spread), brokenGap*s.MinGap)
		if shortfall, known := shortfalls[o.task]; known {
			u = u.with(shortfall, s.slopes.usual*(1-flatSlope))
		}
		return u
	})
}

// departed is some tasks, each set against its peers, and how far sound ones depart.
type departed struct {
	tasks  []outlier
	spread float64
}

func readingsOf(outliers []outlier) []reading {
	return table.Map(outliers, func(o outlier) reading { return o.reading })
}

// unlevelledDepartures sets each tested task without a level against its peers. Of several concepts it takes the one that the
// task fits best.
func (s *survey) unlevelledDepartures() departed {
	tasks := table.Filter(s.tested, func(task int) bool { return s.Tasks[task].Level == history.None })
	if len(tasks) < contrast.LeastForSpread {
		return departed{}
	}
	byConcept, nearest := make([][]int, len(s.conceptNames)), map[int]outlier{}
	for _, task := range s.tested {
		for _, concept := range s.conceptsOf[task] {
			byConcept[concept] = append(byConcept[concept], task)
		}
	}
	for concept, peers := range byConcept {
		if peers = s.linked(peers); len(peers) < leastInConcept {
			continue
		}
		against := "the " + count(len(peers)-1) + " other tested tasks of concept " + s.conceptNames[concept]
		for _, r := range departures(table.Map(peers, s.difficulty), brokenGap*s.MinGap) {
			if other, seen := nearest[r.task]; !seen || math.Abs(r.Value) < math.Abs(other.Value) {
				nearest[r.task] = outlier{reading: r, gap: r.Value, against: against, concept: s.conceptNames[concept]}
			}
		}
	}
	var all []outlier
	for _, task := range tasks {
		o, hasConcept := nearest[task]
		if !hasConcept {
			around, r := s.around[task], s.difficulty(task)
			r.Value -= around.sum / around.n
			o = outlier{reading: r, gap: r.Value, against: "the tasks that students meet around it"}
		}
		if hasConcept || s.around[task].n > 0 {
			all = append(all, o)
		}
	}
	if len(all) < contrast.LeastForSpread {
		return departed{}
	}
	return departed{all, max(spreadOf(readingsOf(all)), s.MinGap*unlevelledSpread)}
}
