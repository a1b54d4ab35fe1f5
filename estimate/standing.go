package estimate

import (
	"cmp"
	"context"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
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
func Weakest(standings []Standing) []Standing {
	weak := table.Filter(standings, Standing.IsWeak)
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
	w := newStandingWalk(log, columns)
	for _, student := range ratedStudents(&w.attempts, columns.Students, columns.Tasks) {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.gather(student)
		w.rate()
	}
	typicalEase := w.typicalEase()
	for student := 0; student < columns.Students && ctx.Err() == nil; student++ {
		w.gather(int32(student))
		visit(int32(student), w.judge(typicalEase))
	}
	return ctx.Err()
}

// ratedStudents lists those on whom the tasks and concepts are rated. In a large log they are every nth, and all who meet a
// concept that would otherwise be seen too seldom. Left unrated, a hard concept would pass for everyone's weakness.
func ratedStudents(attempts *Attempts, students, tasks int) (rated []int32) {
	const enoughInAll, enoughForEach = 1_000_000, 500 // attempts
	stride := max(1, attempts.Len()/max(enoughInAll, enoughForEach*tasks))
	var meetsRare []bool
	if stride > 1 {
		meetsRare = meetRareConcepts(attempts, students, enoughForEach*stride)
	}
	for student := range students {
		if student%stride == 0 || meetsRare[student] {
			rated = append(rated, int32(student))
		}
	}
	return rated
}

// meetRareConcepts marks the students who meet a concept that has under so many attempts.
func meetRareConcepts(attempts *Attempts, students, under int) []bool {
	counts, meets := make([]int, len(attempts.Concepts.Names)), make([]bool, students)
	for use := range attempts.Concepts.Uses() {
		for _, concept := range use.Concepts {
			counts[concept] += use.Attempts
		}
	}
	if slices.Min(counts) >= under {
		return meets
	}
	for i, student := range attempts.Student {
		if slices.ContainsFunc(attempts.ConceptsOf(i), func(concept int32) bool { return counts[concept] < under }) {
			meets[student] = true
		}
	}
	return meets
}
