// Package requirements measures a log against the behaviour that RoboMission's designers expect of an adaptive system.
//
// A requirement judges one student's journey at a time. To add one, write it and list it in all; quick.go has the two
// shortest. Its target, verdict, trend and worst tasks follow from the cases that it records.
package requirements

import (
	"context"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/prefetch"
	"example.com/pipeline/table"
)

var all = []requirement{
	solvedIn15Minutes,
	firstTasksIn2Minutes,
	level2In10Minutes,
	bestPastSequencesIn5Minutes,
	bestAtChallengesIn20Minutes,
	oneNewProgrammingConcept,
	oneNewGameConcept,
	goodBeforeNewConcept,
	basicConceptsInFirstHour,
}

type requirement struct {
	name, statement string
	// needs are tried in order, and the first that the log lacks is reported.
	needs []need
	// prepare is called only for a log that has all that is needed.
	prepare func(*course) check
}

// check is a requirement made ready for one log.
type check struct {
	// among says what is counted, and among whom.
	among string
	// judge records the cases of one journey.
	judge func(journey, *tally)
	// timesSolves is whether a case is an attempt that fails by being either unsolved or too slow.
	timesSolves bool
}

// Input is a log with what the models made of it.
type Input struct {
	// Log has each student's attempts from their first. Cases count only on the days of the Calendar.
	Log      *history.Log
	Calendar history.Calendar
	// Ability goes by student, and GoodTime by task.
	Ability, GoodTime []float64
	// TimeCap is the most seconds that one attempt adds to a student's practice time.
	TimeCap float64
}

// Measure returns the tables requirements, requirement_weeks and requirement_tasks.
func Measure(ctx context.Context, input Input, settings Settings) (table.Set, error) {
	chosen := settings.chosen(input.Log)
	if len(chosen) == 0 {
		return noTables(), nil
	}
	c := newCourse(input, settings)
	results := table.Map(chosen, c.begin)
	measurable := slices.DeleteFunc(slices.Clone(results), func(r *result) bool { return r.judge == nil })
	var j journey
	ahead := prefetch.NewGather(&input.Log.Attempts).ByRow(c.attempts.Time).ByRow(c.attempts.Day)
	for student := 0; student < input.Log.Students.Len() && len(measurable) > 0; student++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ahead.At(student)
		if j = c.journey(student, j.steps); !j.isSelected() {
			continue
		}
		for _, r := range measurable {
			before := r.tally.among.cases
			r.judge(j, &r.tally)
			r.students += min(r.tally.among.cases-before, 1)
		}
	}
	return c.tables(results), nil
}

// result is a requirement with its cases so far. It has no judge where the log lacks what it needs.
type result struct {
	requirement
	check
	tally tally
	// students counts those who gave a case.
	students int
	// target is NaN where the user set none.
	target float64
}

func (c *course) begin(r requirement) *result {
	begun := &result{requirement: r, target: c.settings.target(r.name)}
	for _, need := range r.needs {
		if begun.among = need(c); begun.among != "" {
			return begun
		}
	}
	begun.check = r.prepare(c)
	begun.tally = tally{weeks: make([]score, c.calendar.Weeks()), tasks: make([]score, len(c.tasks)), calendar: c.calendar}
	return begun
}
