package page

import (
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// logFacts is what a log holds, so that the page speaks only of that.
type logFacts struct {
	// Clock is whether its dates have a time of day, and Timed whether it has solving times.
	Dated, Clock, Timed               bool
	Levels, Phases, Concepts, Answers bool
	// Superseded is whether any row gave way to another.
	Superseded bool
	// Term and Groups are whether the report is of a chosen period, and of chosen groups.
	Term, Groups bool
}

func (s *source) facts() logFacts {
	has := func(id table.ID) bool { return s.table(id).Rows() > 0 }
	return logFacts{
		Dated: s.summary.Has(schema.AsOf), Clock: has(schema.HoursTable), Timed: has(schema.TimesTable),
		Levels: has(schema.LevelsTable), Phases: has(schema.PhasesTable), Concepts: has(schema.ConceptsTable), Answers: has(schema.AnswersTable),
		Superseded: schema.Superseded.At(s.summary) > 0,
		Term:       schema.IsTerm(s.report.Tables), Groups: schema.IsOfGroups(s.report.Tables),
	}
}

// TaskTests says which faults of a task the log can show, and what it lacks for the others.
func (f logFacts) TaskTests() string {
	tested := []string{"much harder than their peers"}
	if f.Levels {
		tested = []string{"misplaced"}
	}
	if f.Answers {
		tested = append(tested, "wrongly keyed")
	}
	if f.Levels && f.Timed {
		tested = append(tested, "slow")
	}
	if f.Dated {
		tested = append(tested, "changed", "a cause of leaving")
	}
	text := "Tasks were tested for being " + english.WordSeries(append(tested, "no easier for strong students than for weak ones"), "or") + "."
	if !f.Levels {
		text += " Without levels, no task can be found too easy or slow."
	} else if !f.Timed {
		text += " Without solving times, no task can be found slow."
	}
	if !f.Dated {
		text += " Without dates, neither a change nor students leaving can be seen."
	}
	return text
}

// forgetNew is for a log without dates, which has no earlier week for a finding to be missing from.
func (l findingLists) forgetNew() {
	for _, e := range l.Open {
		e.New = false
		for i := range e.Findings {
			e.Findings[i].New = false
		}
	}
}
