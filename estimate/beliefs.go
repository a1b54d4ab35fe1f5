package estimate

import "math"

// belief is a normal belief about one term of the log odds of success, which a Kalman filter keeps up to date.
type belief struct{ mean, variance float32 }

func (b belief) sd() float32 { return float32(math.Sqrt(float64(b.variance))) }

// plus adds a multiple of an independent term.
func (b belief) plus(loading float32, term belief) belief {
	return belief{mean: b.mean + loading*term.mean, variance: b.variance + loading*loading*term.variance}
}

// surprise is what an outcome teaches each term, for each unit of the term's variance.
type surprise struct{ gain, information float32 }

// surpriseAt compares an outcome with the belief about its whole log odds.
func (b belief) surpriseAt(solved uint8) surprise {
	expected := roughChance(b.mean)
	information := expected * (1 - expected)
	damping := 1 / (1 + information*b.variance)
	return surprise{gain: damping * (float32(solved) - expected), information: damping * information}
}

// learn moves a term the further, the less sure it is. So a new task takes most of a surprise, and a known concept little.
func (b *belief) learn(loading float32, s surprise) {
	covariance := loading * b.variance
	b.mean += covariance * s.gain
	b.variance -= covariance * covariance * s.information
}

// fade draws a belief back towards the one before any response, whose mean is 0.
func (b *belief) fade(kept, priorVariance float32) {
	b.mean *= kept
	b.variance = priorVariance + kept*kept*(b.variance-priorVariance)
}

// encounter is a student at a task, with at least one concept.
type encounter struct {
	student, task int32
	concepts      []int32
}

// share is each concept's part in the mean over them.
func (e *encounter) share() float32 { return shares[len(e.concepts)] }

var shares = func() (shares [maxConcepts + 1]float32) {
	for concepts := 1; concepts <= maxConcepts; concepts++ {
		shares[concepts] = 1 / float32(concepts)
	}
	return shares
}()

// beliefs splits the log odds of success into the student's ability, the mean ease of the concepts, and what the task adds
// to that. A task that is new, as most are in a log of steps, is thus as hard as its concepts.
type beliefs struct {
	students, tasks, concepts []belief
	// unnamed lists the last of the concepts, which stands in for those of an attempt that has none.
	unnamed []int32
}

// The variances before any response, in squared logits.
const (
	studentVariance = 1
	taskVariance    = 1
	conceptVariance = 2
)

// maxConcepts is how many of an attempt's concepts count. It bounds the work of an attempt.
const maxConcepts = 16

func counted(concepts []int32) []int32 { return concepts[:min(len(concepts), maxConcepts)] }

func newBeliefs(students, tasks, concepts int) beliefs {
	return beliefs{
		students: filled(students, belief{variance: studentVariance}), tasks: filled(tasks, belief{variance: taskVariance}),
		concepts: filled(concepts+1, belief{variance: conceptVariance}), unnamed: []int32{int32(concepts)},
	}
}

// read fills in an attempt's encounter. Returning one would cost a copy at each attempt.
func (b *beliefs) read(e *encounter, attempts *Attempts, i int) {
	concepts := attempts.ConceptsOf(i)
	if len(concepts) == 0 {
		concepts = b.unnamed
	}
	e.student, e.task, e.concepts = attempts.Student[i], attempts.Task[i], counted(concepts)
}

// ease is the log odds of success for a student of ability 0.
func (b *beliefs) ease(e *encounter) belief {
	sum, share := b.tasks[e.task], e.share()
	for _, concept := range e.concepts {
		sum = sum.plus(share, b.concepts[concept])
	}
	return sum
}

func (b *beliefs) logOdds(e *encounter) belief { return b.ease(e).plus(1, b.students[e.student]) }

func (b *beliefs) learn(e *encounter, s surprise) {
	b.students[e.student].learn(1, s)
	b.tasks[e.task].learn(1, s)
	share := e.share()
	for _, concept := range e.concepts {
		b.concepts[concept].learn(share, s)
	}
}
