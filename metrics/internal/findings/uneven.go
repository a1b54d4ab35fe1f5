package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// findUneven looks for phases, and levels without phases, whose tasks fall into an easy and a hard group.
func findUneven(s *survey, known explained) []finding {
	var findings []finding
	for level, tasks := range s.levelsWithout(s.conceptGroups(known)) {
		for _, phase := range s.byPhase(tasks) {
			readings := table.Map(table.Filter(phase, known.isSound), s.difficulty)
			slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(a.Value, b.Value) })
			if cut := s.twoGroups(readings); cut > 0 {
				findings = append(findings, s.describeUneven(level, readings[:cut], readings[cut:]))
			}
		}
	}
	return findings
}

// twoGroups returns the size of the easier of two clear groups among sorted difficulties, or 0.
func (s *survey) twoGroups(sorted []reading) int {
	// Any bell curve can be cut so as to explain two thirds of its variance, and an even ramp three quarters.
	const leastExplained = 0.8
	cut, explained := bestCut(sorted)
	if explained < leastExplained {
		return 0
	}
	easy, hard := average(sorted[:cut]), average(sorted[cut:])
	natural := usualVariance(s.MinGap) * (1/float64(cut) + 1/float64(len(sorted)-cut))
	farApart := hard.Value-easy.Value-s.MinGap > contrast.OneSided95*math.Sqrt(easy.Variance+hard.Variance+natural)
	if gap := sorted[cut].Minus(sorted[cut-1].Estimate); farApart && gap.Z() > contrast.OneSided95 {
		return cut
	}
	return 0
}

// bestCut finds the cut that explains the largest share of the variance. Too few tasks on one side are misplaced
// tasks rather than a group.
func bestCut(sorted []reading) (cut int, explained float64) {
	const leastTasks, leastShare = 2, 0.25
	n, mean := len(sorted), average(sorted).Value
	var total, below float64
	for _, r := range sorted {
		total += (r.Value - mean) * (r.Value - mean)
	}
	for i, r := range sorted {
		below += r.Value - mean
		size := i + 1
		if smaller := min(size, n-size); smaller < leastTasks || float64(smaller) < leastShare*float64(n) {
			continue
		}
		if share := below * below * float64(n) / float64(size*(n-size)) / total; share > explained {
			cut, explained = size, share
		}
	}
	return cut, explained
}

func (s *survey) describeUneven(level int, easier, harder []reading) finding {
	easy, hard := slices.Sorted(slices.Values(tasksOf(easier))), slices.Sorted(slices.Values(tasksOf(harder)))
	gap := average(harder).Value - average(easier).Value
	phase, where := s.Tasks[easy[0]].Phase, s.levelName(level)
	action := "Divide the level into phases, with the easy group in the first and the hard group in the last."
	if phase != history.None {
		where = fmt.Sprintf("phase %s of %s", s.Phases[phase].Label, where)
		action = "Split the phase in two, or move the easy group to an earlier phase of the level or the hard group to a later one."
	}
	lookAt, left := s.leaversAt(hard)
	return finding{
		subject: aboutLevel(level, phase), reach: slices.Concat(easy, hard), severity: graded(gap, s.MinGap),
		action: action + lookAt, named: slices.Concat(left, named(hard), named(easy)), explains: explanation{groups: [][]int{easy, hard}},
		evidence: fmt.Sprintf("%s falls into two groups, %.1f logits apart: first-try success is %s on %s, and %s on %s%s.",
			capitalised(where), gap, percent(s.successOf(easy...)), s.names(easy), percent(s.successOf(hard...)), s.names(hard),
			s.audienceCaveat(hard, easy)),
	}
}
