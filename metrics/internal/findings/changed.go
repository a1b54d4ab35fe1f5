package findings

import (
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// aspect is something about a task that can change, with its words.
type aspect struct {
	changes.Aspect
	name            string
	show, showShift func(float64) string
}

var aspects = []aspect{
	{changes.Success, "first-try success", percent, func(shift float64) string { return harderBy(-shift) }},
	{changes.Time, "the typical solving time", func(logTime float64) string { return table.FormatDuration(math.Exp(logTime)) }, slowerBy},
}

// findChanged reports the steps in the tasks' histories that still last, and the leads on fresh ones.
func findChanged(s *survey, _ explained) []finding {
	var findings []finding
	reported := map[subject]bool{}
	for _, a := range aspects {
		for _, f := range s.changesIn(a) {
			if !reported[f.subject] { // success says it first
				findings = append(findings, f)
			}
			reported[f.subject] = true
		}
	}
	for _, f := range slices.Concat(s.slumps(), s.slightDamage()) {
		if !reported[f.subject] {
			findings, reported[f.subject] = append(findings, f), true
		}
	}
	return findings
}

// slightDamage is what an open finding turns into when its estimate slips under the threshold, although the task has not recovered.
func (s *survey) slightDamage() (findings []finding) {
	for _, a := range aspects {
		for _, step := range table.Filter(s.changes.Lasting[a.Aspect], isSlight) {
			f := s.describeChange(a, step)
			f.covered, f.dormant = true, true
			findings = append(findings, f)
		}
	}
	return findings
}

func isSlight(step changes.Lasting) bool { return step.Slight }

func (s *survey) changesIn(a aspect) (findings []finding) {
	lasting := slices.DeleteFunc(slices.Clone(s.changes.Lasting[a.Aspect]), isSlight)
	together := s.movedTogether(lasting)
	for _, step := range lasting {
		f := s.describeChange(a, step)
		f.covered = slices.ContainsFunc(together, func(other changes.Lasting) bool { return other.Task == step.Task })
		f.explains.difficulty = a.Aspect == changes.Success
		findings = append(findings, f)
	}
	if drift := s.changes.Drifts[a.Aspect]; together != nil {
		findings = append(findings, s.describeTogether(a, together))
	} else if drift != nil {
		findings = append(findings, s.describeDrift(a, drift))
	}
	return findings
}

// isOld reports whether a step was taken so long ago that it ranks below all that is fresh.
func (s *survey) isOld(day arrow.Date32) bool { return int(s.asOf-day) >= 2*s.RecentDays }

func (s *survey) describeChange(a aspect, step changes.Lasting) finding {
	f := s.about(step.Task)
	f.students, f.severity, f.old = int(step.After.Count), schema.Low, true // a step for the better is never urgent
	if step.Shift*a.Worse() > 0 {
		f.severity, f.old = graded(math.Abs(step.Shift), s.changes.Least[a.Aspect]), s.isOld(step.Since)
	}
	when := step.Since.FormattedString()
	if step.Began != step.Since {
		when = step.Began.FormattedString() + " and again about " + when
	}
	f.evidence = fmt.Sprintf("It changed about %s, and %s is now %s (%s) against %s: %s, allowing for who tried it",
		when, a.name, a.show(step.After.Mean()), plural(f.students, "student"), a.before(step), a.showShift(step.Shift))
	f.action = "Try the task yourself, and look for a change to it, its hints or the way students reach it. If it was meant, acknowledge this finding."
	if step.Cause != "" {
		f.evidence += "; " + step.Cause
		f.action = "Undo the edit, or acknowledge this finding if it was meant to have this effect."
	}
	f.evidence += "."
	return f
}

// before is what a step is set against. Where the task has since gone to other students, as an adaptive system arranges, the
// plain earlier figure can hide or even reverse the step. It then gives what today's students would have had.
func (a aspect) before(step changes.Lasting) string {
	now, before := step.After.Mean(), step.Before.Mean()
	if (now-before)*step.Shift > 0 && a.show(now) != a.show(before) {
		return a.show(before) + " before"
	}
	if before = now - step.Shift; a.Aspect == changes.Success {
		before = step.After.Shifted(-step.Shift)
	}
	return a.show(before) + " for such students before"
}
