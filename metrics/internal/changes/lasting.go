package changes

import (
	"cmp"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// Lasting is a large change that has not been undone. An edit for the better is none.
type Lasting struct {
	Task int
	// Since is the day of its latest step, and Began that of its first.
	Since, Began arrow.Date32
	// Cause is the edit behind it, as a clause, or empty.
	Cause string
	// Sides and Shift set the task as it is now against how it was before.
	Sides
	Shift float64
	// Slight marks damage that has not been undone either, but is under the least size.
	Slight bool
}

// moving keeps the turns at which this aspect changed.
func (t *track) moving(task int, turns []turn) (moving []turn) {
	for _, at := range turns {
		if at.steps[t.aspect] == nil {
			if at.cause == "" {
				continue
			}
			if effect := t.effect(task, at, at.among(turns)); !(math.Abs(effect.Value) >= max(effect.Margin(), slightPart*t.least)) {
				continue
			}
		}
		moving = append(moving, at)
	}
	return moving
}

// outcome goes through the turns that moved a task. It returns what lasts, if anything, and the sums of the task as it is meant to be.
func (t *track) outcome(task int, turns []turn) (lasting *Lasting, settled contrast.Sums) {
	var meant span
	var slight *Lasting
	for _, at := range turns {
		days := at.among(turns)
		if lasting != nil {
			days.before = meant
		}
		shift, sides := t.gap(task, days).Value, t.lines[task].sides(days)
		isWorse := shift*t.aspect.Worse() > 0
		// A step for the better harms nobody meanwhile, so it can wait for more than one class.
		isPuzzling, isConfirmed := at.cause == "" && lasting == nil, sides.After.Count >= 2*float64(t.MinStudents)
		switch {
		case lasting != nil && shift*math.Copysign(1, lasting.Shift) >= listedPart*t.least:
			if (shift-lasting.Shift)*shift > 0 {
				lasting.Since, lasting.Cause = at.day, at.cause
			}
			lasting.Sides, lasting.Shift = sides, shift
		case (isWorse || isPuzzling && isConfirmed) && t.wasLarge(task, at, days, shift):
			lasting, meant = &Lasting{Task: task, Since: at.day, Began: at.day, Cause: at.cause, Sides: sides, Shift: shift}, days.before
		case isPuzzling && !isConfirmed:
			meant = span{days.before.from, days.after.to}
		default:
			lasting, slight, meant = nil, nil, days.after
			if isWorse && math.Abs(shift) >= listedPart*t.least {
				slight = &Lasting{Task: task, Since: at.day, Began: at.day, Cause: at.cause, Sides: sides, Shift: shift, Slight: true}
			}
		}
	}
	return cmp.Or(lasting, slight), t.lines[task].within(meant)
}

// wasLarge reports whether a shift was worth a finding in this week's report or in any before it, and has kept half of that size.
// A finding thus stays open while its estimate wavers about the threshold.
func (t *track) wasLarge(task int, at turn, days around, shift float64) bool {
	if !(math.Abs(shift) >= listedPart*t.least) {
		return false
	}
	screen := t.anyDay
	if found := at.steps[t.aspect]; found != nil && found.ofLastDays {
		return true
	} else if found != nil {
		screen = found.screen
	}
	last := days.after.to
	for end := t.AsOf + 1; end > days.after.from; end -= history.WeekDays {
		days.after.to = min(end, last)
		if t.lines[task].within(days.after).Count >= t.minSide() && t.stands(task, days, screen) && math.Abs(t.gap(task, days).Value) >= t.least {
			return true
		}
	}
	return false
}
