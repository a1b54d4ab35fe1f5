package changes

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/contrast"
)

// step is a day from which an aspect of a task differs.
type step struct {
	day arrow.Date32
	// screen is the test that it passed, over the days within.
	screen contrast.Screen
	within span
	// ofLastDays is whether it passed as the last days against the rest.
	ofLastDays bool
}

// steps searches a task's history by binary segmentation. A step that its neighbours have made needless is then dropped.
func (t *track) steps(task int) []step {
	if !t.isSearched[task] {
		return nil
	}
	steps := t.search(task, span{dawn, never})
	for i := 0; i < len(steps) && len(steps) > 1; i++ {
		within := span{dawn, never}
		if i > 0 {
			within.from = steps[i-1].day
		}
		if i+1 < len(steps) {
			within.to = steps[i+1].day
		}
		if s := steps[i]; !s.ofLastDays && !t.endures(task, within.splitAt(s.day), s.screen) {
			steps, i = slices.Delete(steps, i, i+1), max(i-2, -1)
		}
	}
	return steps
}

func (t *track) search(task int, days span) []step {
	day, found := t.bestDay(task, days, days)
	if !found {
		return nil
	}
	// A step that was undone later hardly parts the whole span. One of its ends is likely the best day, and the other then shows
	// on one side of that.
	parts := []span{days, days.splitAt(day).before, days.splitAt(day).after}
	for i, part := range parts {
		if i > 0 {
			day, found = t.bestDay(task, part, part)
		}
		// Allowing for the search only raises the bar, and is too dear for the many days that fail without it.
		if !found || !t.endures(task, part.splitAt(day), t.anyDay) {
			continue
		}
		if screen := t.anyDay.Searched(t.searchLength(task, parts[:i+1])); t.endures(task, part.splitAt(day), screen) {
			halves := days.splitAt(day)
			return slices.Concat(t.search(task, halves.before), []step{{day: day, screen: screen, within: part}}, t.search(task, halves.after))
		}
	}
	// The first of the last days is fixed beforehand, so a fresh step shows there sooner than a search can confirm it.
	if last := days.splitAt(t.recent); days.to == never && t.isActive(task, last) && t.stands(task, last, t.lastDays) {
		near := span{t.recent - arrow.Date32(t.RecentDays), never}
		if day, found := t.bestDay(task, days, near); found {
			return []step{{day: day, screen: t.lastDays, within: days, ofLastDays: true}}
		}
	}
	return nil
}

// partings gives the range of the cuts that leave enough students on both sides of a span, and the sums before and through the span.
func (t *track) partings(line *timeline, days span) (from, to int, start, end *contrast.Sums) {
	from, to = line.cutFrom(days.from), line.cutFrom(days.to)
	start, end = line.beforeCut(from), line.beforeCut(to)
	for from++; from < to && line.cuts[from].before.Count-start.Count < t.minSide(); {
		from++
	}
	for to > from && end.Count-line.cuts[to-1].before.Count < t.minSide() {
		to--
	}
	return from, to, start, end
}

// bestDay finds, among some candidates, the day that parts a span most clearly.
func (t *track) bestDay(task int, days, candidates span) (day arrow.Date32, found bool) {
	line := &t.lines[task]
	from, to, start, end := t.partings(line, days)
	unitVariance, best := t.UnitVariance(end.Minus(*start)), 0.0
	for i := from; i < to; i++ {
		if c := &line.cuts[i]; candidates.contains(c.day) {
			if score := t.Score(start, &c.before, end, unitVariance); score > best {
				day, best = c.day, score
			}
		}
	}
	return day, best > 0
}

// searchLength is that of the series of comparisons that bestDay makes within some spans.
func (t *track) searchLength(task int, spans []span) (length float64) {
	line := &t.lines[task]
	for _, days := range spans {
		from, to, start, end := t.partings(line, days)
		for i := from + 1; i < to; i++ {
			before, after := line.cuts[i].before.Weight-start.Weight, end.Weight-line.cuts[i].before.Weight
			length += t.anyDay.Stride(math.Sqrt(line.piece(i-1).Weight * (before + after) / (before * after)))
		}
	}
	return length
}

// endures tests a step that was searched for. A search would find any odd class, so each side must have enough students over
// several days, and the step must stand out from the task's own ups and downs.
func (t *track) endures(task int, days around, screen contrast.Screen) bool {
	const leastDays = 3
	line, excess, clumps := &t.lines[task], 0.0, 0.0
	for _, side := range []span{days.before, days.after} {
		sums := line.within(side)
		if sums.Count < float64(t.MinStudents) || sums.Weight*sums.Weight < leastDays*sums.Clumps {
			return false
		}
		if pieces := line.scatter(side); pieces.Concentration() < severalDays {
			excess, clumps = excess+pieces.Squares()-t.UnitVariance(sums)*sums.Weight, clumps+sums.Clumps
		}
	}
	own := *t
	if excess > t.Shared*clumps {
		own.Shared = excess / clumps
	}
	return own.stands(task, days, screen)
}

// stands tests a change. Where first tries alone fall short, second tries join them as a stratum of their own: a task that has
// become harder has many, and each student still counts once among them.
func (t *track) stands(task int, days around, screen contrast.Screen) bool {
	gap := t.plainGap(task, days)
	// What other tasks share is costly to find, and must not make a change of a task that stood still.
	if !(gap.Z() > contrast.Critical95 && math.Abs(gap.Value) >= screen.Least/2) {
		return false
	}
	common := t.common(task, days)
	return screen.Passes(gap.Minus(common)) || screen.Passes(t.withSecondTries(task, days, gap).Minus(common))
}

// withSecondTries pools a gap in success with that of the second tries, where both sides have some.
func (t *track) withSecondTries(task int, days around, gap contrast.Estimate) contrast.Estimate {
	if second := t.second[task].sides(days); t.aspect == Success && min(second.Before.Count, second.After.Count) > 0 {
		return gap.Pooled(t.Gap(second.After, second.Before))
	}
	return gap
}

// fits reports whether a step could as well have been taken on some days: they lie in the 99% confidence set of its date.
func (t *track) fits(task int, s step, days span) bool {
	const widestDeviance = 10.6
	if !s.within.contains(days.from) {
		return false
	}
	at := func(day arrow.Date32) float64 {
		z := t.plainGap(task, s.within.splitAt(day)).Z()
		return z * z
	}
	return at(s.day)-at(min(max(s.day, days.from), days.to)) < widestDeviance
}
