package simulate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
)

const (
	// Rates of learning are uniform between these, in logits an opportunity.
	leastRate, greatestRate = 0.1, 0.3
	// A student learns from this many opportunities with a concept, and no more.
	learningOpportunities = 20
	// Under the mastery selection a concept's tasks are easier by a head start, uniform between these logits.
	leastHeadStart, greatestHeadStart = 0.5, 1.3
)

// Concept is the truth about a concept.
type Concept struct {
	Name string
	// Rate is what each opportunity adds to the log odds of success.
	Rate float64
}

// concept is a concept as it really is.
type concept struct {
	Concept
	tasks []int
	// drill is how many opportunities the mastery selection gives whatever the student shows.
	drill int
}

// practice is where a student stands with a concept. Both counts stop where nothing depends on them any more.
type practice struct{ opportunities, streak uint8 }

// addConcepts gives each task one concept, in place of the syllabus. The concepts are divided among the levels, and a level's
// tasks take its concepts in turn.
func (c *course) addConcepts(o Options, random *rand.Rand) {
	if o.Concepts == 0 {
		return
	}
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for i := range o.Concepts {
		c.concepts = append(c.concepts, concept{Name: conceptName(i), Rate: between(leastRate, greatestRate)})
	}
	for level := range o.Levels {
		first := level * o.Concepts / o.Levels
		count := max(1, (level+1)*o.Concepts/o.Levels-first)
		c.catalogue.Levels[level].Name = ""
		if count == 1 && o.Concepts >= o.Levels {
			c.catalogue.Levels[level].Name = c.concepts[first].Name
		}
		for nth, task := range c.tasksOf(level) {
			index := first + nth%count
			c.tasks[task].concept, c.concepts[index].tasks = index, append(c.concepts[index].tasks, task)
			c.catalogue.Tasks[task].Concepts = []string{c.concepts[index].Name}
		}
	}
	if o.Selection == SelectMastery {
		for i := range c.concepts {
			c.ease(&c.concepts[i], between(leastHeadStart, greatestHeadStart))
		}
	}
}

func (c *course) ease(k *concept, logits float64) {
	for _, task := range k.tasks {
		c.tasks[task].difficulty -= logits
	}
}

func conceptName(index int) string {
	names := []string{
		"sequences", "loops", "conditions", "variables", "functions", "lists",
		"strings", "recursion", "sorting", "searching", "maps", "files",
	}
	if round := index / len(names); round > 0 {
		return fmt.Sprintf("%s-%d", names[index%len(names)], round+1)
	}
	return names[index]
}

// drillLength is how many tasks everyone gets of an over-practised concept.
const drillLength = 16

var conceptFaults = map[string]struct {
	detail string
	plant  func(*course, *concept)
}{
	NoLearning: {"practice teaches nothing", func(_ *course, k *concept) { k.Rate = 0 }},
	OverPractised: {"2 logits easier, and drilled whatever the student shows", func(c *course, k *concept) {
		c.ease(k, 2)
		k.drill = drillLength
	}},
	WheelSpinning: {"1.8 logits harder, and learnt at the least rate", func(c *course, k *concept) {
		c.ease(k, -1.8)
		k.Rate = leastRate
	}},
}

func (o Options) conceptFaults() []string {
	return slices.DeleteFunc(slices.Clone(o.Faults), func(kind string) bool { return conceptFaults[kind].plant == nil })
}

// plantInConcepts gives each fault of a concept one of its own.
func (c *course) plantInConcepts(o Options, random *rand.Rand) {
	order := random.Perm(len(c.concepts))
	for i, kind := range o.conceptFaults() {
		k, fault := &c.concepts[order[i]], conceptFaults[kind]
		fault.plant(c, k)
		c.faults = append(c.faults, Fault{Kind: kind, Task: history.None, Level: history.None, Concept: k.Name, Detail: fault.detail})
	}
}

// learntOf is the factor by which a student's practice of a task's concept has raised their odds.
func (c *course) learntOf(s *student, t *task) float64 {
	if c.concepts == nil {
		return 1
	}
	return math.Exp(c.concepts[t.concept].Rate * float64(s.practice[t.concept].opportunities))
}

// practise counts an attempt, unless it is a retry and so no opportunity.
func (c *course) practise(s *student, a attempt) {
	if c.concepts == nil || int(a.task) == s.lastTask {
		return
	}
	s.lastTask = int(a.task)
	p := &s.practice[c.tasks[a.task].concept]
	p.opportunities = min(p.opportunities+1, learningOpportunities)
	if p.streak < estimate.MasteryStreak {
		p.streak = (p.streak + 1) * a.outcome()
	}
}

// masterySelector takes a student through the concepts in turn, from a random one. It offers a concept's untried tasks at
// random until the student has mastered it or has stopped learning.
type masterySelector struct {
	*course
	random *rand.Rand
}

func (q masterySelector) next(s *student) int {
	if s.attempts == 0 {
		s.concept = q.random.IntN(len(q.concepts))
	}
	for range q.concepts {
		k, p := &q.concepts[s.concept], s.practice[s.concept]
		had := int(p.opportunities)
		if had < min(len(k.tasks), learningOpportunities) && (p.streak < estimate.MasteryStreak || had < k.drill) {
			for _, pick := range q.random.Perm(len(k.tasks)) {
				if !s.seen.has(k.tasks[pick]) {
					return k.tasks[pick]
				}
			}
		}
		s.concept = (s.concept + 1) % len(q.concepts)
	}
	return history.None
}

func (q masterySelector) record(s *student, a attempt) { s.seen.add(int(a.task), len(q.tasks)) }
