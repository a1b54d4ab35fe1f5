package changes

import (
	"cmp"
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// track is one aspect of all tasks over time.
type track struct {
	*study
	contrast.Measure
	aspect Aspect
	lines  []timeline
	// least is the smallest change that is worth a finding.
	least float64
	// searched lists the tasks with enough students, and isSearched marks them. busiest has those to look for peers among.
	searched, busiest []int
	isSearched        []bool
	// active lists those of them with enough students both in the last days and before.
	active []int
	// anyDay is the test of a step before it allows for the search, and lastDays that of the last days against the rest.
	anyDay, lastDays contrast.Screen
	peers            map[around][]peer
}

// listedPart is the part of the least change by which a step is listed, and under which a task has recovered.
const listedPart = 0.5

func (s *study) newTrack(aspect Aspect, lines []timeline) *track {
	t := &track{study: s, aspect: aspect, lines: lines, least: s.MinGap, isSearched: make([]bool, len(lines)), peers: map[around][]peer{}}
	if aspect == Time {
		t.least, t.Amounts, t.Noise = math.Log(s.ChangeRatio), true, t.usualNoise()
	}
	for _, task := range s.Tested {
		if t.isSearched[task] = lines[task].total.Count >= float64(s.MinStudents); t.isSearched[task] {
			t.searched = append(t.searched, task)
		}
	}
	t.busiest = grouping.Foremost(t.searched, mostTried, func(a, b int) int { return cmp.Compare(lines[b].total.Count, lines[a].total.Count) })
	t.Shared = t.dayVariance()

	// A search tries days with few students on one side, so no task is safe from reaching the least step by chance.
	halves := table.Map(t.searched, t.halves)
	t.anyDay = contrast.NewScreen(s.Significance, 0, spreadOf(halves), halves, contrast.TwoSided)
	t.anyDay.Least = listedPart * t.least
	t.active = table.Filter(t.searched, func(task int) bool { return t.isActive(task, t.lastDaysAndBefore()) })
	shifts := table.Map(t.active, func(task int) contrast.Estimate { return t.plainGap(task, t.lastDaysAndBefore()) })
	t.lastDays = contrast.NewScreen(s.Significance, t.least, spreadOf(shifts), shifts, contrast.TwoSided)
	return t
}

func (t *track) lastDaysAndBefore() around { return span{dawn, never}.splitAt(t.recent) }

func (t *track) isActive(task int, days around) bool {
	sides := t.lines[task].sides(days)
	return sides.Before.Count >= float64(t.MinStudents) && sides.After.Count >= t.minSide()
}

// halves sets the later half of a task's history against the earlier, which shows how far tasks wander.
func (t *track) halves(task int) contrast.Estimate {
	line := &t.lines[task]
	middle := line.cuts[len(line.cuts)/2].before
	if middle.Count == 0 {
		return contrast.Estimate{Variance: 1}
	}
	return t.Gap(line.total.Minus(middle), middle)
}

func spreadOf(gaps []contrast.Estimate) float64 {
	common := contrast.Median(gaps)
	return contrast.Spread(table.Map(gaps, func(gap contrast.Estimate) contrast.Estimate { return gap.Minus(common) }))
}

// usualNoise is the variance of amounts on the median task.
func (t *track) usualNoise() float64 {
	var variances []float64
	for task := range t.lines {
		if total := t.lines[task].total; total.Count >= t.minSide() {
			variances = append(variances, total.Variance())
		}
	}
	return grouping.MedianOrZero(variances)
}

// dayVariance estimates by moments the variance of what a day's students share on a task, such as a class's lesson. It leaves out
// the last days, which are to be judged by it.
func (t *track) dayVariance() float64 {
	var estimates []float64
	for _, task := range t.searched {
		line, earlier := &t.lines[task], t.lastDaysAndBefore().before
		if all, pieces := line.within(earlier), line.scatter(earlier); all.Count >= float64(t.MinStudents) && pieces.Concentration() < severalDays {
			estimates = append(estimates, (pieces.Squares()-t.UnitVariance(all)*all.Weight)/all.Clumps)
		}
	}
	return max(0, grouping.MedianOrZero(estimates))
}

func (t *track) plainGap(task int, days around) contrast.Estimate {
	sides := t.lines[task].sides(days)
	return t.Gap(sides.After, sides.Before)
}

// gap is a task's change beyond the one that other tasks show over the same days.
func (t *track) gap(task int, days around) contrast.Estimate {
	return t.plainGap(task, days).Minus(t.common(task, days))
}

// common is the median change of the busiest other tasks that nobody edited in those days.
func (t *track) common(task int, days around) contrast.Estimate {
	gaps := make([]contrast.Estimate, 0, mostPeers)
	for _, peer := range t.tracks[t.aspect].peersOver(days) {
		if peer.task != task && len(gaps) < mostPeers {
			gaps = append(gaps, peer.gap)
		}
	}
	return contrast.Median(gaps)
}

// So many peers are looked for among so many tasks.
const mostPeers, mostTried = 60, 500

type peer struct {
	task int
	gap  contrast.Estimate
}

// peersOver has one to spare, for a task that is among them. Many tasks ask about the same days.
func (t *track) peersOver(days around) []peer {
	const mostKept = 10_000
	peers, known := t.peers[days]
	if known {
		return peers
	}
	wasEdited := func(edit turn) bool { return edit.to > days.before.from && edit.from < days.after.to }
	for _, task := range t.busiest {
		sides := t.lines[task].sides(days)
		if min(sides.Before.Count, sides.After.Count) < t.minSide() || slices.ContainsFunc(t.edits[task], wasEdited) {
			continue
		}
		if peers = append(peers, peer{task, t.Gap(sides.After, sides.Before)}); len(peers) > mostPeers {
			break
		}
	}
	if len(t.peers) < mostKept {
		t.peers[days] = peers
	}
	return peers
}
