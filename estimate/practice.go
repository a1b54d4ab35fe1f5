package estimate

import (
	"slices"

	"example.com/pipeline/history"
)

// A student has mastered a concept after MasteryStreak successes in a row, and spins their wheels if SpinningAfter
// opportunities have not brought that (Beck and Gong 2013).
const (
	MasteryStreak = 3
	SpinningAfter = 10
)

// Practice counts what students did with a concept. An opportunity is an attempt with it, unless the student's previous
// attempt was at the same task.
type Practice struct {
	// Tasks lists, in ascending order, those that were attempted with the concept.
	Tasks                             []int
	Students, Attempts, Opportunities int
	// Companion is the concept that came with most of those attempts, if any did, and WithCompanion counts them.
	Companion     string
	WithCompanion int
	// Curve goes by opportunity, from the first up to Settings.LearningOpportunities.
	Curve []CurvePoint
	// AfterMastery counts the opportunities of students who had mastered the concept.
	AfterMastery int
	// Spare is the part of those at which the attempt's other concepts were mastered too.
	Spare SparePractice
	// Decided counts the students who mastered the concept or reached SpinningAfter, and Spinning those who only did the latter.
	Decided, Spinning int
}

// CurvePoint counts the students at one opportunity.
type CurvePoint struct {
	Students, Solved int32
	// Unmastered counts those who came to it without mastery, and Mastering those of them who reached it there.
	Unmastered, Mastering int32
}

// SparePractice is opportunities at which the student had nothing left to master.
type SparePractice struct {
	Students, Opportunities, Solved int
	// Share counts an attempt with several concepts in equal parts, as Seconds does, so both add up over concepts.
	Share, Seconds float64
}

// OpportunitiesToMastery is the opportunity by which half of the students reach mastery, by the Kaplan-Meier estimate, which
// allows for those who stop. It is None if the curve ends sooner.
func (p *Practice) OpportunitiesToMastery() int {
	unmastered := 1.0
	for i, point := range p.Curve {
		if point.Mastering > 0 {
			unmastered *= 1 - float64(point.Mastering)/float64(point.Unmastered)
		}
		if unmastered <= 0.5 {
			return i + 1
		}
	}
	return None
}

// course is where one student stands with a concept.
type course struct {
	student               int32
	opportunities, streak int32
	// Whether the student is in the concept's counts yet.
	counted, countedSpare bool
}

func (c *course) isMastered() bool { return c.streak >= MasteryStreak }

// practised is an attempt with concepts or without.
type practised struct {
	attempt, task, solved int32
	seconds               float32 // NaN where unknown, or 0 in a log without times
	concepts              []int32
	isOpportunity         bool
}

// practiceWalk goes through a whole history student by student, so it needs only one course a concept.
type practiceWalk struct {
	records  history.Records
	times    []float32
	concepts *history.ConceptMap
	selected []bool // by attempt; nil for all
	origin   *history.Log
	window   int32
	courses  []course
	record   []practised // of the student in hand
}

func newPracticeWalk(log *history.Log, window int) *practiceWalk {
	origin, selected := log.Origin()
	return &practiceWalk{
		records: origin.Attempts.Records(), times: origin.Attempts.Values().Time, concepts: origin.ConceptMap(), selected: selected,
		origin: origin, window: int32(window),
	}
}

func (w *practiceWalk) restart() {
	w.courses = filled(len(w.concepts.Names), course{student: None})
}

// follow shows visit each of a student's selected attempts that has concepts, with the courses as they were before it.
func (w *practiceWalk) follow(student int, visit func(*practised)) {
	record := w.gather(student)
	for i := range record {
		a := &record[i]
		for _, concept := range a.concepts {
			if w.courses[concept].student != int32(student) {
				w.courses[concept] = course{student: int32(student)}
			}
		}
		if len(a.concepts) > 0 && (w.selected == nil || w.selected[a.attempt]) {
			visit(a)
		}
		if !a.isOpportunity {
			continue
		}
		for _, concept := range a.concepts {
			c := &w.courses[concept]
			c.opportunities++
			if !c.isMastered() {
				c.streak = (c.streak + 1) * a.solved
			}
		}
	}
}

// gather reads a student's times in a loop of their own, in which the waits for memory overlap.
func (w *practiceWalk) gather(student int) []practised {
	rows, previous := w.origin.Attempts.OfStudent(student), int32(None)
	record := slices.Grow(w.record[:0], len(rows))[:len(rows)]
	for i, response := range w.records.Of(student) {
		a := &record[i]
		a.attempt, a.task, a.solved = int32(rows[i]), response.Task(), int32(response.Solved())
		a.concepts, a.isOpportunity = w.concepts.OfTaskAt(a.task, int(a.attempt)), a.task != previous
		previous = a.task
	}
	for i := 0; w.times != nil && i < len(rows); i++ {
		record[i].seconds = w.times[rows[i]]
	}
	w.record = record
	return record
}

// count returns each concept's practice, but for what countPairings adds. One attempt adds at most timeCap seconds.
func (w *practiceWalk) count(timeCap float64) []Practice {
	w.restart()
	practice := make([]Practice, len(w.courses))
	visit := func(a *practised) {
		isSpare := a.isOpportunity
		for _, concept := range a.concepts {
			p, c := &practice[concept], &w.courses[concept]
			if !c.counted {
				c.counted = true
				p.Students++
			}
			if a.isOpportunity {
				p.addOpportunity(c, a.solved, w.window)
			}
			isSpare = isSpare && c.isMastered()
		}
		if isSpare {
			w.addSpare(practice, a, timeCap)
		}
	}
	for student := range w.origin.Students.Len() {
		w.follow(student, visit)
	}
	return practice
}

func (p *Practice) addOpportunity(c *course, solved, window int32) {
	p.Opportunities++
	masters := c.streak == MasteryStreak-1 && solved == 1
	switch number := c.opportunities + 1; {
	case c.isMastered():
		p.AfterMastery++
	case masters && number <= SpinningAfter:
		p.Decided++
	case number == SpinningAfter:
		p.Decided++
		p.Spinning++
	}
	if c.opportunities >= window {
		return
	}
	for len(p.Curve) <= int(c.opportunities) {
		p.Curve = append(p.Curve, CurvePoint{})
	}
	point := &p.Curve[c.opportunities]
	point.Students++
	point.Solved += solved
	if !c.isMastered() {
		point.Unmastered++
	}
	if masters {
		point.Mastering++
	}
}

func (w *practiceWalk) addSpare(practice []Practice, a *practised, timeCap float64) {
	share, seconds := 1/float64(len(a.concepts)), 0.0
	if a.seconds > 0 {
		seconds = min(float64(a.seconds), timeCap)
	}
	for _, concept := range a.concepts {
		spare, c := &practice[concept].Spare, &w.courses[concept]
		spare.Opportunities++
		spare.Solved += int(a.solved)
		spare.Share += share
		spare.Seconds += share * seconds
		if !c.countedSpare {
			c.countedSpare = true
			spare.Students++
		}
	}
}
