package changes

import (
	"math"

	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table/schema"
)

// The limits of the verdicts, as parts of MinGap.
const (
	// A smaller effect is none to speak of, however sure.
	slightPart = 0.25
	// To say that there is none, the interval must be this narrow on either side, and reach no further from 0 than this.
	marginPart, reachPart = 0.5, 0.75
)

// judge compares success and time after a turn with those before it.
func (s *study) judge(task int, at turn, days around) Change {
	success, time := s.tracks[Success], s.tracks[Time]
	c := Change{Task: task, Day: at.day, Source: at.source, Note: at.note, Tries: success.lines[task].sides(days), Solves: time.lines[task].sides(days)}
	c.Success, c.Time = success.effect(task, at, days), time.effect(task, at, days)
	c.Gain = c.Tries.Before.Gain(c.Success.Value)
	size, margin := math.Abs(c.Success.Value), c.Success.Margin()
	switch isSure := size >= margin || at.source == schema.Detected && at.steps[Success] != nil; {
	case isSure && c.Success.Value >= slightPart*s.MinGap:
		c.Verdict = schema.Easier
	case isSure && c.Success.Value <= -slightPart*s.MinGap:
		c.Verdict = schema.Harder
	case margin <= marginPart*s.MinGap && size+margin <= reachPart*s.MinGap:
		c.Verdict = schema.NoChange
	default:
		c.Verdict = schema.TooEarly
		c.Needed, c.Caveat = s.awaited(c, days)
	}
	return c
}

// effect allows for how a turn came to be looked at: a step for the search, and an edit for having followed bad luck.
func (t *track) effect(task int, at turn, days around) contrast.Estimate {
	line := &t.lines[task]
	sides := line.sides(days)
	if min(sides.Before.Count, sides.After.Count) < t.minSide() {
		return contrast.Unknown()
	}
	gap := t.gap(task, days)
	if at.source == schema.Detected {
		if found := at.steps[t.aspect]; found != nil {
			return gap.Selected(found.screen)
		}
		return gap
	}
	// Times differ far more between tasks than by luck.
	if usual := t.Usual(task); t.aspect == Success && usual.IsKnown() {
		usual.Value += t.Level(line.total).Value
		seen := t.Level(sides.Before)
		likely := seen.Regressed(usual)
		gap.Value += seen.Value - likely.Value
		gap.Variance *= 1 + (likely.Variance-seen.Variance)/(seen.Variance+t.Level(sides.After).Variance)
	}
	return gap
}

// awaited is how many more students would settle a verdict if the estimate stayed as it is, or else why none would.
func (s *study) awaited(c Change, days around) (students int, caveat string) {
	const tooFewBefore = "Too few students tried it before the change for more to settle it."
	before, after := c.Tries.Before, c.Tries.After
	switch {
	case days.after.to != never:
		return 0, "It changed again before enough students had tried it."
	case before.Count < s.minSide():
		return 0, tooFewBefore
	}
	success := s.tracks[Success]
	fixed, size := success.Level(before).Variance, 0.0
	perStudent := fixed * before.Count
	if c.Success.IsKnown() {
		shrinking := min(success.Level(after).Variance, c.Success.Variance)
		fixed, perStudent, size = c.Success.Variance-shrinking, shrinking*after.Count, math.Abs(c.Success.Value)
	}
	margin := max(size, min(marginPart*s.MinGap, reachPart*s.MinGap-size))
	// With no estimate yet, the wait is for a change of MinGap to show, unless the students before allow for more.
	margins := []float64{margin}
	if !c.Success.IsKnown() {
		margins = append(margins, s.MinGap)
	}
	for _, margin := range margins {
		const leastRoom = 0.1 // of the variance, or the wait is endless
		variance := margin * margin / (contrast.Critical95 * contrast.Critical95)
		if total := max(s.minSide(), perStudent/(variance-fixed)); variance-fixed > leastRoom*variance && total > after.Count {
			return int(math.Ceil(total - after.Count)), ""
		}
	}
	return 0, tooFewBefore
}
