package estimate

import "example.com/pipeline/internal/logcache"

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
}

func (s *conceptState) experience() float32 {
	return float32(logcache.Log(1 + float64(s.opportunities)))
}

func newStandingWalk(columns Columns) *standingWalk {
	b := newBeliefs(columns.Students, columns.Tasks, len(columns.Concepts.Names))
	return &standingWalk{
		attempts: columns.attempts(), beliefs: b, places: filled(len(b.concepts), int32(None)),
		growth: belief{variance: growthVariance}, ownGrowth: filled(len(b.concepts), belief{variance: growthVariance}),
	}
}

// gather takes a student in hand.
func (w *standingWalk) gather(rows []uint32) {
	for _, s := range w.standings {
		w.places[s.Concept] = None
	}
	w.opportunities, w.standings, w.states = w.opportunities[:0], w.standings[:0], w.states[:0]
	previous := int32(None)
	for _, row := range rows {
		concepts, solved := w.attempts.ConceptsOf(int(row)), w.attempts.Solved[row]
		for _, concept := range concepts {
			if w.places[concept] == None {
				w.places[concept] = int32(len(w.standings))
				w.standings = append(w.standings, Standing{Concept: concept})
				w.states = append(w.states, conceptState{strength: belief{variance: strengthVariance}})
			}
			s := &w.standings[w.places[concept]]
			s.Attempts, s.Solved = s.Attempts+1, s.Solved+int32(solved)
		}
		e := w.encounterAt(&w.attempts, int(row))
		if e.task != previous && len(concepts) > 0 {
			w.opportunities = append(w.opportunities, opportunity{encounter: e, solved: solved})
		}
		previous = e.task
	}
}

func (w *standingWalk) stateIn(concept int32) *conceptState { return &w.states[w.places[concept]] }

// ordinary is the log odds for one who has the student's ability and practice, and no strength or weakness.
func (w *standingWalk) ordinary(e *encounter) (logOdds belief, experience float32) {
	logOdds, share := w.logOdds(e), e.share()
	for _, concept := range e.concepts {
		own := share * w.stateIn(concept).experience()
		logOdds.add(own, w.ownGrowth[concept])
		experience += own
	}
	logOdds.add(experience, w.growth)
	return logOdds, experience
}

// rate learns from the student in hand.
func (w *standingWalk) rate() {
	for i := range w.opportunities {
		o := &w.opportunities[i]
		logOdds, experience := w.ordinary(&o.encounter)
		lesson := logOdds.surpriseAt(o.solved)
		w.learn(&o.encounter, lesson)
		w.growth.learn(experience, lesson)
		for _, concept := range o.concepts {
			state := w.stateIn(concept)
			w.ownGrowth[concept].learn(o.share()*state.experience(), lesson)
			state.opportunities++
		}
	}
}

// typicalEase is, by concept, the mean ease of the attempts with it.
func (w *standingWalk) typicalEase() []float32 {
	means, counts := make([]float32, len(w.concepts)), make([]int32, len(w.concepts))
	for i := range w.attempts.Len() {
		e := w.encounterAt(&w.attempts, i)
		ease := w.ease(&e).mean
		for _, concept := range e.concepts {
			counts[concept]++
			means[concept] += (ease - means[concept]) / float32(counts[concept])
		}
	}
	return means
}

// judge returns the standings of the student in hand.
func (w *standingWalk) judge(student int32, typicalEase []float32) []Standing {
	revision := w.reviseAbility(student)
	form := belief{variance: formVariance}
	for i := range w.opportunities {
		o := &w.opportunities[i]
		logOdds := belief{mean: o.ordinary + revision}
		logOdds.add(1, form)
		for _, concept := range o.concepts {
			logOdds.add(1, w.stateIn(concept).strength)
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
		growth := (w.growth.mean + w.ownGrowth[s.Concept].mean) * state.experience()
		s.ordinary = w.students[student].mean + revision + typicalEase[s.Concept] + growth
		s.Strength, s.StrengthSE = state.strength.mean, state.strength.sd()
	}
	return w.standings
}

// reviseAbility notes the ordinary log odds of each opportunity, and returns a Newton step for the student's ability. That of
// the first students was rated before their tasks were known.
func (w *standingWalk) reviseAbility(student int32) float32 {
	const longestStep = 1
	gradient, information := float64(-w.students[student].mean/studentVariance), 1.0/studentVariance
	for i := range w.opportunities {
		o := &w.opportunities[i]
		logOdds, _ := w.ordinary(&o.encounter)
		o.ordinary = logOdds.mean
		expected := forecastOf(float64(o.ordinary))
		gradient += float64(o.solved) - expected
		information += expected * (1 - expected)
		for _, concept := range o.concepts {
			w.stateIn(concept).opportunities++
		}
	}
	return float32(clamp(gradient/information, longestStep))
}
