package estimate

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/logarithm"
)

// The variances before any opportunity, in squared logits, and the share of a belief that outlasts each one. A strength lasts
// for some 200 opportunities in its concept. Form lasts for some 20 in any, so that a bad day is not taken for a weakness.
const (
	strengthVariance, strengthKept = 0.25, 0.995
	formVariance, formKept         = 0.2, 0.95
	growthVariance                 = 0.03
)

// standingWalk goes through the students twice: to rate the tasks and concepts, and then to judge each student against those
// ratings. It takes one student at a time, and so holds nothing by student and concept.
//
// The calibration will not do for the ratings. It explains the outcome at a task that few have met by that task's difficulty,
// which leaves nothing to say of the student.
type standingWalk struct {
	log      *history.Log
	records  history.Records
	attempts Attempts
	beliefs
	// The log odds gain growth and a concept's ownGrowth for each unit of log(1 + earlier opportunities).
	growth    belief
	ownGrowth []belief

	// Of the student in hand:
	opportunities []opportunity
	standings     []Standing
	states        []conceptState // beside standings
	places        []int32        // by concept, in standings and states
}

// opportunity is an attempt that does not repeat the student's previous task. Those that do are far from independent.
type opportunity struct {
	encounter
	solved   uint8
	ordinary float32 // its log odds, once the ratings are final
}

type conceptState struct {
	strength      belief
	opportunities int32
	experience    float32 // log(1 + opportunities)
}

func (s *conceptState) practise() {
	if s.opportunities++; int(s.opportunities) < len(logOfNext) {
		s.experience = float32(logOfNext[s.opportunities])
	} else {
		s.experience = float32(logarithm.Of(float64(1 + s.opportunities)))
	}
}

func newStandingWalk(log *history.Log, columns Columns) *standingWalk {
	b := newBeliefs(columns.Students, columns.Tasks, len(columns.Concepts.Names))
	return &standingWalk{
		log: log, records: log.Attempts.Records(), attempts: columns.attempts(), beliefs: b, places: filled(len(b.concepts), int32(None)),
		growth: belief{variance: growthVariance}, ownGrowth: filled(len(b.concepts), belief{variance: growthVariance}),
	}
}

// gather takes a student in hand.
func (w *standingWalk) gather(student int32) {
	for i := range w.standings {
		w.places[w.standings[i].Concept] = None
	}
	w.standings, w.states = w.standings[:0], w.states[:0]
	rows, kept, previous := w.log.Attempts.OfStudent(int(student)), 0, int32(None)
	all := slices.Grow(w.opportunities[:0], len(rows))[:len(rows)]
	for i, response := range w.records.Of(int(student)) {
		task, solved := response.Task(), response.Solved()
		concepts := w.attempts.Concepts.OfTaskAt(task, int(rows[i]))
		for _, concept := range concepts {
			w.count(concept, solved)
		}
		if task != previous && len(concepts) > 0 {
			o := &all[kept]
			o.student, o.task, o.solved, o.concepts = student, task, solved, counted(concepts)
			kept++
		}
		previous = task
	}
	w.opportunities = all[:kept]
}

func (w *standingWalk) count(concept int32, solved uint8) {
	if w.places[concept] == None {
		w.places[concept] = int32(len(w.standings))
		w.standings = append(w.standings, Standing{Concept: concept})
		w.states = append(w.states, conceptState{strength: belief{variance: strengthVariance}})
	}
	s := &w.standings[w.places[concept]]
	s.Attempts++
	s.Solved += int32(solved)
}

func (w *standingWalk) stateIn(concept int32) *conceptState { return &w.states[w.places[concept]] }

// ordinary is the log odds for one who has had the student's practice, at an ability of 0 and with no strength or weakness.
func (w *standingWalk) ordinary(e *encounter) (logOdds belief, experience float32) {
	logOdds, share := w.ease(e), e.share()
	for _, concept := range e.concepts {
		own := share * w.stateIn(concept).experience
		logOdds = logOdds.plus(own, w.ownGrowth[concept])
		experience += own
	}
	return logOdds.plus(experience, w.growth), experience
}

// rate learns from the student in hand.
func (w *standingWalk) rate() {
	for i := range w.opportunities {
		o := &w.opportunities[i]
		logOdds, experience := w.ordinary(&o.encounter)
		logOdds = logOdds.plus(1, w.students[o.student])
		lesson := logOdds.surpriseAt(o.solved)
		w.learn(&o.encounter, lesson)
		w.growth.learn(experience, lesson)
		for _, concept := range o.concepts {
			state := w.stateIn(concept)
			w.ownGrowth[concept].learn(o.share()*state.experience, lesson)
			state.practise()
		}
	}
}

// typicalEase is, by concept, the mean ease of the attempts with it.
func (w *standingWalk) typicalEase() []float64 {
	means, counts := make([]float64, len(w.concepts)), make([]int, len(w.concepts))
	for use := range w.attempts.Concepts.Uses() {
		e := encounter{task: use.Task, concepts: counted(use.Concepts)}
		ease := w.ease(&e).mean
		for _, concept := range e.concepts {
			counts[concept] += use.Attempts
			means[concept] += float64(use.Attempts) * float64(ease)
		}
	}
	for concept, count := range counts {
		means[concept] /= float64(count)
	}
	return means
}

// judge returns the standings of the student in hand.
func (w *standingWalk) judge(typicalEase []float64) []Standing {
	ability := w.ability()
	form := belief{variance: formVariance}
	for i := range w.opportunities {
		o := &w.opportunities[i]
		logOdds := belief{mean: ability + o.ordinary}.plus(1, form)
		for _, concept := range o.concepts {
			logOdds = logOdds.plus(1, w.stateIn(concept).strength)
		}
		lesson := logOdds.surpriseAt(o.solved)
		form.learn(1, lesson)
		form.fade(formKept, formVariance)
		for _, concept := range o.concepts {
			strength := &w.stateIn(concept).strength
			strength.learn(1, lesson)
			strength.fade(strengthKept, strengthVariance)
		}
	}
	for place := range w.standings {
		s, state := &w.standings[place], &w.states[place]
		growth := (w.growth.mean + w.ownGrowth[s.Concept].mean) * state.experience
		s.ordinary = ability + float32(typicalEase[s.Concept]) + growth
		s.Strength, s.StrengthSE = state.strength.mean, state.strength.sd()
	}
	return w.standings
}

// ability rates the student in hand afresh, as the first students were rated before their tasks were known. On the way it
// notes each opportunity's ordinary log odds.
func (w *standingWalk) ability() float32 {
	ability := belief{variance: studentVariance}
	for i := range w.opportunities {
		o := &w.opportunities[i]
		ordinary, _ := w.ordinary(&o.encounter)
		o.ordinary = ordinary.mean
		logOdds := belief{mean: ability.mean + o.ordinary, variance: ability.variance}
		ability.learn(1, logOdds.surpriseAt(o.solved))
		for _, concept := range o.concepts {
			w.stateIn(concept).practise()
		}
	}
	return ability.mean
}
