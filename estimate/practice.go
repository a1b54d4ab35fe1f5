package estimate

import (
	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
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

// practiceWalk goes through a whole history student by student, so it needs only one course a concept.
type practiceWalk struct {
	origin    *history.Origin
	attempts  history.Values
	byStudent grouping.Groups
	window    int32
	courses   []course
}

func newPracticeWalk(origin *history.Origin, students, window int) *practiceWalk {
	attempts := origin.Attempts.Values()
	return &practiceWalk{origin: origin, attempts: attempts, byStudent: grouping.Rows(students, attempts.Student), window: int32(window)}
}

func (w *practiceWalk) restart() {
	w.courses = filled(len(w.origin.Concepts.Names), course{student: None})
}

// follow shows visit each of a student's selected attempts that has concepts, with the courses as they were before it.
func (w *practiceWalk) follow(student int, visit func(attempt int, concepts []int32, isOpportunity bool)) {
	previous := int32(None)
	for _, row := range w.byStudent.Of(student) {
		attempt := int(row)
		concepts, task := w.origin.Concepts.Of(attempt), w.attempts.Task[attempt]
		isOpportunity := task != previous
		previous = task
		for _, concept := range concepts {
			if w.courses[concept].student != int32(student) {
				w.courses[concept] = course{student: int32(student)}
			}
		}
		if len(concepts) > 0 && w.origin.IsSelected(attempt) {
			visit(attempt, concepts, isOpportunity)
		}
		if !isOpportunity {
			continue
		}
		for _, concept := range concepts {
			c := &w.courses[concept]
			c.opportunities++
			if !c.isMastered() {
				c.streak = (c.streak + 1) * int32(w.attempts.Solved[attempt])
			}
		}
	}
}

// count returns each concept's practice. One attempt adds at most timeCap seconds.
func (w *practiceWalk) count(tasks int, timeCap float64) []Practice {
	w.restart()
	practice := make([]Practice, len(w.courses))
	pairs := newPairings(tasks)
	visit := func(attempt int, concepts []int32, isOpportunity bool) {
		pairs.add(w.attempts.Task[attempt], concepts)
		isSpare := isOpportunity
		for _, concept := range concepts {
			p, c := &practice[concept], &w.courses[concept]
			p.Attempts++
			if !c.counted {
				c.counted = true
				p.Students++
			}
			if isOpportunity {
				p.addOpportunity(c, int32(w.attempts.Solved[attempt]), w.window)
			}
			isSpare = isSpare && c.isMastered()
		}
		if isSpare {
			w.addSpare(practice, attempt, concepts, timeCap)
		}
	}
	for student := range w.byStudent.Len() {
		w.follow(student, visit)
	}
	pairs.fill(practice, w.origin.Concepts.Names)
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

func (w *practiceWalk) addSpare(practice []Practice, attempt int, concepts []int32, timeCap float64) {
	share, seconds := 1/float64(len(concepts)), 0.0
	if times := w.attempts.Time; times != nil && times[attempt] > 0 {
		seconds = min(float64(times[attempt]), timeCap)
	}
	for _, concept := range concepts {
		spare, c := &practice[concept].Spare, &w.courses[concept]
		spare.Opportunities++
		spare.Solved += int(w.attempts.Solved[attempt])
		spare.Share += share
		spare.Seconds += share * seconds
		if !c.countedSpare {
			c.countedSpare = true
			spare.Students++
		}
	}
}
