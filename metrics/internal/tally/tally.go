// Package tally counts attempts, first tries and solves, in one way for the tables and for the findings.
package tally

import "example.com/pipeline/history"

// Outcomes counts attempts and their successes.
type Outcomes struct{ Attempts, Solved int32 }

// Add counts an attempt.
func (o *Outcomes) Add(solved uint8) {
	o.Attempts++
	o.Solved += int32(solved)
}

// Merge counts other attempts too.
func (o *Outcomes) Merge(other Outcomes) {
	o.Attempts += other.Attempts
	o.Solved += other.Solved
}

// Failed counts the attempts that were not solved.
func (o Outcomes) Failed() int32 { return o.Attempts - o.Solved }

// Ratio is the share that was solved, or NaN of none.
func (o Outcomes) Ratio() float64 { return float64(o.Solved) / float64(o.Attempts) }

// Total lets generic code reach the Outcomes that a row embeds.
func (o Outcomes) Total() Outcomes { return o }

// Tries counts the attempts of a task, a student or any other key by the kind of try.
type Tries struct {
	Outcomes
	// First counts first tries, so for a task its attempts are the students.
	First Outcomes
	// FirstSolves counts the students who solved a task, or the tasks that a student solved.
	FirstSolves int32
}

// Add counts an attempt with its flags, as in history.Values.Tries. It has no branch, since none could be predicted.
func (t *Tries) Add(flags, solved uint8) {
	t.Outcomes.Add(solved)
	t.First.Attempts += int32(flags & history.FirstTry)
	t.First.Solved += int32(flags & history.FirstTry & solved)
	t.FirstSolves += int32(solved &^ (flags / history.SolvedBefore))
}

// Merge counts other attempts too.
func (t *Tries) Merge(other Tries) {
	t.Outcomes.Merge(other.Outcomes)
	t.First.Merge(other.First)
	t.FirstSolves += other.FirstSolves
}

// EventualRatio is the share of first tries that led to a solve in the end, or NaN of none.
func (t Tries) EventualRatio() float64 { return float64(t.FirstSolves) / float64(t.First.Attempts) }
