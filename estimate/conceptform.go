package estimate

import (
	"math"

	"example.com/pipeline/internal/rowset"
)

// conceptForm is the part of recent-form that reads concepts. It adds twelve features to the regression, and six of them
// also have weights for each concept.
//
// The general features are the gap between the beliefs and the plain ratings, two averages of the student's residuals, the logs
// of their successes and failures in the concept, and whether their last try at the task was solved. The specific ones are a
// constant, the believed log odds, their latest outcomes in the concept, how many other concepts they have practised since, and
// whether the concept is new to them or was that of their previous attempt.
type conceptForm struct {
	beliefs
	learners     []learner
	taskConcepts [][]int32 // those of each task's latest attempt
	byConcept    []conceptWeights

	general, specific correction

	// The attempt in hand, and its features once it is described.
	current             encounter
	generalX, specificX features
	// residuals are those of the open batch.
	residuals []float32
}

type learner struct {
	skills     repertoire
	fast, slow float32 // moving averages of residuals
	latest     int32   // how many skills the latest attempt practised
	attempts   int32
}

// The weights of the latest residual in a learner's averages.
const (
	fastWeight = 0.4
	slowWeight = 0.04
)

// conceptWeights is what one concept adds to the weights of the specific features.
type conceptWeights struct {
	weights, gradient features
	seen, pending     int
}

// conceptBatch is the fewest attempts in a step of a concept's weights.
const conceptBatch = 4

func (c *conceptWeights) step() {
	c.weights.add(correctionRateAfter(float64(c.seen), c.pending), &c.gradient)
	c.gradient, c.pending = features{}, 0
}

func newConceptForm(students, tasks, concepts int) *conceptForm {
	b := newBeliefs(students, tasks, concepts)
	return &conceptForm{
		beliefs: b, learners: make([]learner, students),
		taskConcepts: filled(tasks, b.unnamed), byConcept: make([]conceptWeights, len(b.concepts)),
	}
}

// describeAttempt returns what the concepts add to an attempt's log odds, given those of the plain ratings.
func (m *conceptForm) describeAttempt(attempts *Attempts, i int, plain float64) float64 {
	m.read(&m.current, attempts, i)
	return m.describe(triesAt(attempts.Tries, i), plain)
}

// describeNext is describeAttempt for a first try that is yet to come.
func (m *conceptForm) describeNext(student, task int32, plain float64) float64 {
	m.current = encounter{student: student, task: task, concepts: m.taskConcepts[task]}
	return m.describe(FirstTry, plain)
}

// background is a student's past in an attempt's concepts. Each field is a mean over those.
type background struct {
	rating, recent       float64
	logSolved, logFailed float64
	logStaleness         float64 // of 1 + the other concepts practised since
	isNew, isContinued   float64 // never practised, or practised in the student's latest attempt
}

// logOfNext is log(1 + n), for the counts in a repertoire.
var logOfNext = func() (logs [max(maxRepertoire, math.MaxUint8+1)]float64) {
	for n := range logs {
		logs[n] = math.Log1p(float64(n))
	}
	return logs
}()

func (l *learner) recall(e *encounter, past *background) {
	var rating, logSolved, logFailed, logStaleness float64
	var recent, unknown, continued int32
	for _, concept := range e.concepts {
		place := l.skills.find(concept)
		if place == None {
			unknown++
			continue
		}
		s, staleness := &l.skills[place], len(l.skills)-place
		rating, recent = rating+float64(s.rating), recent+int32(s.recent)
		logSolved, logFailed, logStaleness = logSolved+logOfNext[s.solved], logFailed+logOfNext[s.failed], logStaleness+logOfNext[staleness-1]
		continued += rowset.OneIf(staleness <= int(l.latest))
	}
	share := float64(e.share())
	past.rating, past.recent, past.logStaleness = share*rating, share*float64(recent)/recentUnit, share*logStaleness
	past.logSolved, past.logFailed, past.isNew, past.isContinued = share*logSolved, share*logFailed, share*float64(unknown), share*float64(continued)
}

// describe puts the forecast halfway between the plain ratings and the beliefs, until the regression has learned better.
func (m *conceptForm) describe(tries uint8, plain float64) float64 {
	e := &m.current
	l, share := &m.learners[e.student], float64(e.share())
	var past background
	l.recall(e, &past)
	believed := float64(m.logOdds(e).mean) + past.rating
	halfway, lastSolved := (believed-plain)/2, float64(rowset.OneIf(tries&LastTrySolved != 0))
	// These too are scaled to about one size.
	m.generalX.set(halfway, float64(l.fast), 6*float64(l.slow), past.logSolved/4, past.logFailed/4, lastSolved/2)
	m.specificX.set(0.5, 0.3*believed, past.recent, 0.3*past.logStaleness, past.isNew, past.isContinued)

	kind := kindOf(tries)
	logit := halfway + m.generalX.dot(&m.general.weights[kind]) + m.specificX.dot(&m.specific.weights[kind])
	for _, concept := range e.concepts {
		logit += share * m.specificX.dot(&m.byConcept[concept].weights)
	}
	return logit
}

// observe adds the attempt in hand to the open batch.
func (m *conceptForm) observe(kind int, residual float64) {
	m.general.observe(kind, &m.generalX, residual)
	m.specific.observe(kind, &m.specificX, residual)
	shared := float64(m.current.share()) * residual
	for _, concept := range m.current.concepts {
		c := &m.byConcept[concept]
		c.gradient.add(shared, &m.specificX)
		c.seen++
		c.pending++
	}
	m.residuals = append(m.residuals, float32(residual))
}

// step closes the batch that began with an attempt. The filter takes the outcomes in turn, so no batch is too large for it.
func (m *conceptForm) step(attempts *Attempts, from int) {
	for offset, residual := range m.residuals {
		e := &m.current
		m.read(e, attempts, from+offset)
		l := &m.learners[e.student]
		l.fast += fastWeight * (residual - l.fast)
		l.slow += slowWeight * (residual - l.slow)

		// Where the whole log is known, a student's skills seldom need a second allocation, and are let go after their last attempt.
		total := attempts.totalOf(e.student)
		if l.attempts++; l.attempts == 1 {
			l.skills = make(repertoire, 0, min(total*len(e.concepts), len(m.concepts), maxRepertoire))
		}
		m.learnOutcome(e, l, attempts.Solved[from+offset])
		if int(l.attempts) == total {
			l.skills = nil
		}
	}
	m.residuals = m.residuals[:0]
	m.general.stepIfDue()
	m.specific.stepIfDue()
}

func (m *conceptForm) learnOutcome(e *encounter, l *learner, solved uint8) {
	logOdds, share := m.logOdds(e), e.share()
	for _, concept := range e.concepts {
		l.skills = l.skills.practise(concept)
		logOdds = logOdds.plus(share, l.skills[len(l.skills)-1].belief())
		if weights := &m.byConcept[concept]; weights.pending >= conceptBatch {
			weights.step()
		}
	}
	lesson := logOdds.surpriseAt(solved)
	m.learn(e, lesson)
	for place := len(l.skills) - len(e.concepts); place < len(l.skills); place++ {
		l.skills[place].learn(share, lesson, solved)
	}
	l.latest, m.taskConcepts[e.task] = int32(len(e.concepts)), e.concepts
}
