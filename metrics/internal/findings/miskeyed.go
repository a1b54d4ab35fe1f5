package findings

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/answers"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// findMiskeyed looks for an answer that is marked wrong, though it tells the able students better than the key does. A good
// near miss also draws abler students than the other wrong answers, but not abler ones than the key.
func findMiskeyed(s *survey, _ explained) (findings []finding) {
	if s.answers == nil {
		return nil
	}
	candidates := func(task int) []answers.Answer {
		return table.Filter(s.answers[task].Common, func(a answers.Answer) bool {
			return !a.IsCorrect() && !a.LastSolved && float64(a.Count) >= s.minSubset()
		})
	}
	tests := 1
	for _, task := range s.tested {
		tests += len(candidates(task))
	}
	critical := -distuv.UnitNormal.Quantile(s.Significance / float64(tests))
	for _, task := range s.tested {
		t := &s.answers[task]
		var best *answers.Answer
		for _, a := range candidates(task) {
			if rivalsKey(a.Students, t, critical) && (best == nil || zAboveOthers(a.Students, t) > zAboveOthers(best.Students, t)) {
				best = &a
			}
		}
		if best != nil {
			findings = append(findings, s.miskeyed(task, best))
		}
	}
	return findings
}

func rivalsKey(givers answers.Students, t *answers.Task, critical float64) bool {
	// leastLead is in logits. Where records are short the abilities hardly differ, and a trifle would be significant.
	const leastLead = 0.1
	z := zAboveOthers(givers, t)
	if !(z > critical && givers.Ability()-othersThan(givers, t).Ability() >= leastLead) {
		return false
	}
	return t.Solvers.Count == 0 ||
		givers.Ability() > t.Solvers.Ability() && (z > zAboveOthers(t.Solvers, t) || zAbove(givers, t.Solvers, t) > critical)
}

func othersThan(some answers.Students, t *answers.Task) answers.Students {
	return answers.Students{Count: t.All.Count - some.Count, Sum: t.All.Sum - some.Sum}
}

func zAboveOthers(some answers.Students, t *answers.Task) float64 {
	return zAbove(some, othersThan(some, t), t)
}

// zAbove is the gap between the mean abilities of two sets of a task's students, in standard errors.
func zAbove(a, b answers.Students, t *answers.Task) float64 {
	variance := t.All.Squares/float64(t.All.Count) - t.All.Ability()*t.All.Ability()
	return (a.Ability() - b.Ability()) / math.Sqrt(variance*(1/float64(a.Count)+1/float64(b.Count)))
}

func (s *survey) miskeyed(task int, rival *answers.Answer) finding {
	t, f := &s.answers[task], s.about(task)
	f.severity, f.explains.difficulty = schema.High, true
	against := fmt.Sprintf("%s for the others, of whom none is marked right", signed(othersThan(rival.Students, t).Ability()))
	if t.Solvers.Count > 0 {
		against = fmt.Sprintf("%s for the %s marked right", signed(t.Solvers.Ability()), count(t.Solvers.Count))
	}
	f.evidence = fmt.Sprintf("The answer %s is marked wrong, yet the abler students give it: its %s (%s) have a mean ability of %s, against %s.",
		quoted(rival.Text), plural(rival.Count, "student"), percent(rival.Share), signed(rival.Ability()), against)
	f.action = "Check the answer key: " + quoted(rival.Text) + " should probably be accepted."
	return f
}

// quoteWrongAnswers adds a task's commonest wrong answers to one of its findings, unless the key is already in question.
func (s *survey) quoteWrongAnswers(findings []finding) {
	const mostQuoted = 3
	if s.answers == nil {
		return
	}
	done := map[int]bool{history.None: true}
	for _, f := range findings {
		done[f.task] = done[f.task] || f.kind == schema.Miskeyed
	}
	for i, f := range findings {
		if done[f.task] || f.covered {
			continue
		}
		done[f.task] = true
		t := &s.answers[f.task]
		wrong := table.Filter(t.Common, func(a answers.Answer) bool { return !a.IsCorrect() })
		if len(wrong) == 0 {
			continue
		}
		sentence := " Commonest wrong answers: " + series(wrong[:min(len(wrong), mostQuoted)], func(a answers.Answer) string {
			return fmt.Sprintf("%s (%s, mean ability %s)", quoted(a.Text), smallPercent(a.Share), signed(a.Ability()))
		})
		if t.Solvers.Count >= history.LeastGivers {
			sentence += "; those marked right have " + signed(t.Solvers.Ability())
		}
		findings[i].evidence += sentence + "."
	}
}

func signed(logits float64) string { return fmt.Sprintf("%+.2f", logits) }

// quoted puts an answer on one short line.
func quoted(text string) string {
	const most = 50
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > most {
		letters = append(letters[:most-1], '…')
	}
	return "“" + string(letters) + "”"
}
