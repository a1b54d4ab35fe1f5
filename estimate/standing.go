package estimate

import (
	"cmp"
	"context"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
)

// Standing is how a student fares in a concept by the end of a log.
type Standing struct {
	Concept          int32 // an index into the log's ConceptMap.Names
	Attempts, Solved int32
	// Strength is how many logits better the student does in the concept than their ability, their practice and their tasks
	// there lead one to expect. It is shrunk towards 0, and favours the latest opportunities.
	Strength, StrengthSE float32

	ordinary float32 // the log odds of solving a typical task of the concept, at a Strength of 0
}

// Chance is that of solving a typical task of the concept next.
func (s Standing) Chance() float64 { return forecastOf(float64(s.ordinary + s.Strength)) }

const (
	// A weakness lies this many errors below 0, which makes it 90% likely, and leaves the student's chance under safeChance.
	weaknessErrors = 1.282
	safeChance     = 0.9
)

// IsWeak reports whether there is evidence that the student does worse in the concept than in others, its difficulty allowed for.
func (s Standing) IsWeak() bool {
	return s.Strength < -weaknessErrors*s.StrengthSE && s.Chance() < safeChance
}

// Weakest returns the weak standings among a student's, from the lowest Strength up.
func Weakest(standings []Standing) (weak []Standing) {
	for _, s := range standings {
		if s.IsWeak() {
			weak = append(weak, s)
		}
	}
	slices.SortStableFunc(weak, func(a, b Standing) int { return cmp.Compare(a.Strength, b.Strength) })
	return weak
}

// Standings shows visit each student in turn, with their standing in each concept that they have attempted, in the order in
// which they met them. The list is valid until visit returns. A log without concepts has no visits.
func Standings(ctx context.Context, log *history.Log, visit func(student int32, standings []Standing)) error {
	columns := ColumnsOf(log)
	if columns.Concepts == nil {
		return nil
	}
	w := newStandingWalk(columns)
	byStudent := grouping.Rows(columns.Students, w.attempts.Student)
	eachStudent := func(work func(student int32)) error {
		for student := 0; student < columns.Students && ctx.Err() == nil; student++ {
			w.gather(byStudent.Of(student))
			work(int32(student))
		}
		return ctx.Err()
	}
	if err := eachStudent(func(int32) { w.rate() }); err != nil {
		return err
	}
	typicalEase := w.typicalEase()
	return eachStudent(func(student int32) { visit(student, w.judge(student, typicalEase)) })
}
