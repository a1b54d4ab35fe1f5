package findings

import (
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// outlier is a task that stands out among its peers.
type outlier struct {
	// reading is the departure that was tested, which allows for the designed steps between phases.
	reading
	// gap is the plain difference from the others, whom against names.
	gap     float64
	others  []int
	against string
	// named are the tasks that against names, and concept the concept.
	named   []int
	concept string
	// These are as in a finding.
	lead     bool
	sureness float64
}

// A level of bankSize tested tasks is a bank, which may be meant to span a range and has enough tasks to show how wide.
const bankSize = 50

// clearPart is the part of the least effect by which a task, or its phase, clearly differs from others.
const clearPart = 2.0 / 3

// outliers finds the tasks whose reading, where it is not NaN, departs by least from the rest of their level.
func (s *survey) outliers(known explained, read func(task int) reading, least float64, sides contrast.Sides) []outlier {
	groups := s.peerGroups(known)
	for i, peers := range groups {
		groups[i] = table.Filter(peers, func(task int) bool { return !math.IsNaN(read(task).Value) })
	}
	step, rank := s.phaseStep(groups, read), s.phaseRanks()
	byGroup := table.Map(groups, func(peers []int) []reading {
		return departures(table.Map(peers, func(task int) reading {
			r := read(task)
			r.Value -= step * rank[task]
			return r
		}), least)
	})
	all := slices.Concat(byGroup...)
	// Where a level's tasks spread wider than is usual, the spread is itself the fault and excuses nothing more.
	usual := s.newScreen(least, min(spreadOf(all), least*usualSpread), all, sides)
	bankSpreads := s.bankSpreads(all)

	var outliers []outlier
	for i, peers := range groups {
		for _, departure := range byGroup[i] {
			test := usual
			if test.Spread = max(usual.Spread, bankSpreads[s.Tasks[departure.task].Level]); !test.Passes(departure.Estimate) {
				continue
			}
			o := s.newOutlier(departure, peers, read, least)
			o.sureness = s.newSuspicion(o.task).with(departure.Widened(usual.Spread), departure.Value).logOdds()
			direction := math.Copysign(1, departure.Value)
			if (sides == contrast.TwoSided || direction > 0) && direction*o.gap >= least && !s.fitsItsPhase(departure, peers, read, least) {
				outliers = append(outliers, o)
			}
		}
	}
	return outliers
}

// bankSpreads gives, by level, the spread of a bank's departures over all its groups, and 0 for a smaller level.
func (s *survey) bankSpreads(departures []reading) []float64 {
	byLevel := make([][]reading, len(s.Levels))
	for _, departure := range departures {
		level := s.Tasks[departure.task].Level
		byLevel[level] = append(byLevel[level], departure)
	}
	return table.Map(byLevel, func(departures []reading) float64 {
		if len(departures) < bankSize {
			return 0
		}
		return spreadOf(departures)
	})
}

// newOutlier sets the task against the rest of its level. It takes the rest of its phase where the steps between phases
// hide the gap, or where the whole phase lies out that way. One other task is too few to tell which of the two is odd.
func (s *survey) newOutlier(departure reading, peers []int, read func(int) reading, least float64) outlier {
	task, direction := departure.task, math.Copysign(1, departure.Value)
	gapTo := func(others []int) float64 { return read(task).Value - average(table.Map(others, read)).Value }
	o := outlier{reading: departure, others: without(peers, task), against: s.restOf(task, peers)}
	if mates := s.phaseMates(task, peers); len(mates) > 1 && len(mates) < len(o.others) {
		if gap := gapTo(o.others); direction*gap < least || direction*(gap-gapTo(mates)) > least*clearPart {
			o.others, o.against, o.named = mates, "the rest of its phase ("+s.names(mates)+")", named(mates)
		}
	}
	o.gap = gapTo(o.others)
	return o
}

func (s *survey) phaseMates(task int, peers []int) []int {
	return table.Filter(peers, func(other int) bool { return other != task && s.Tasks[other].Phase == s.Tasks[task].Phase })
}

// phaseRanks gives each task the position of its phase in its level, from 0.
func (s *survey) phaseRanks() []float64 {
	positions := make([]float64, len(s.Phases))
	for i := 1; i < len(s.Phases); i++ {
		if s.Phases[i].Level == s.Phases[i-1].Level {
			positions[i] = positions[i-1] + 1
		}
	}
	return table.Map(s.Tasks, func(task history.Task) float64 { return history.At(positions, task.Phase) })
}

// phaseStep estimates how much each phase is meant to exceed the one before: the median of the levels' own steps.
func (s *survey) phaseStep(groups [][]int, read func(int) reading) float64 {
	var steps []float64
	for _, peers := range groups {
		middles := table.Map(s.byPhase(peers), func(tasks []int) float64 { return grouping.MedianOrZero(table.Map(table.Map(tasks, read), valueOf)) })
		if last := len(middles) - 1; last > 0 {
			steps = append(steps, (middles[last]-middles[0])/float64(last))
		}
	}
	return max(0, grouping.MedianOrZero(steps))
}

// fitsItsPhase reports whether a level's own, steeper steps account for a task: it is like the rest of its phase, or, if
// alone there, in order with the phases around it.
func (s *survey) fitsItsPhase(departure reading, peers []int, read func(int) reading, least float64) bool {
	task, direction := departure.task, math.Copysign(1, departure.Value)
	if s.Tasks[task].Phase == history.None {
		return false
	}
	others := s.phaseMates(task, peers)
	if len(others) == 0 {
		others = table.Filter(peers, func(other int) bool { return float64(other-task)*direction > 0 })
	}
	return len(others) == 0 || direction*(read(task).Value-grouping.MedianOrZero(table.Map(table.Map(others, read), valueOf))) < least*clearPart
}
