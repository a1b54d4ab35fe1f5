package simulate

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/pipeline/history"
)

// The kinds of fault. Each is named for the finding that should report it.
const (
	Misplaced        = "misplaced"
	Slow             = "slow"
	Changed          = "changed"
	Undiscriminating = "undiscriminating"
	Dropout          = "dropout"
	LevelOrder       = "level-order"
	UnevenPhase      = "uneven-phase"
	Unfair           = "unfair"
	Data             = "data"
	NoLearning       = "no-learning"
	OverPractised    = "over-practised"
	WheelSpinning    = "wheel-spinning"
)

// Fault is a planted fault.
type Fault struct {
	Kind string
	// Task and Level are indexes into the catalogue, or history.None.
	Task, Level int
	// Concept is a name, or empty.
	Concept, Detail string
}

// changeDays is how long before the end a changed task changes.
const changeDays = 14

var taskFaults = map[string]struct {
	detail string
	plant  func(*task)
}{
	Misplaced:        {"1.6 logits harder", func(t *task) { t.difficulty += 1.6 }},
	Slow:             {"3 times slower", func(t *task) { t.seconds *= 3 }},
	Changed:          {"2.5 logits harder in the last two weeks", func(t *task) { t.lateShift = 2.5 }},
	Undiscriminating: {"success does not depend on ability", func(t *task) { t.blind = true }},
	Unfair:           {"1 logit harder for the last group", func(t *task) { t.unfairBy = 1 }},
	Dropout:          {"7 in 10 leave for good after a failure", func(t *task) { t.quitChance = 0.7 }},
}

func (o Options) validateFaults() error {
	count := map[string]int{}
	for _, kind := range o.Faults {
		if err := oneOf("faults", kind, Misplaced, Slow, Changed, Undiscriminating, Dropout, Unfair, LevelOrder, UnevenPhase, Data,
			NoLearning, OverPractised, WheelSpinning); err != nil {
			return err
		}
		count[kind]++
	}
	levelsTaken := 2*count[LevelOrder] + count[UnevenPhase]
	inTasks := len(o.Faults) - count[LevelOrder] - count[UnevenPhase] - count[Data] - len(o.conceptFaults())
	switch {
	case len(o.conceptFaults()) > o.Concepts:
		return fmt.Errorf("--faults needs %d concepts; raise --concepts", len(o.conceptFaults()))
	case levelsTaken > o.Levels || inTasks > (o.Levels-levelsTaken)*(o.Tasks/o.Levels):
		return fmt.Errorf("--faults needs more than %d levels and %d tasks; raise --levels or --tasks", o.Levels, o.Tasks)
	case count[UnevenPhase] > 0 && o.Tasks/o.Levels < 4*phasesPerLevel:
		return fmt.Errorf("--faults %s needs 12 tasks a level; raise --tasks or lower --levels", UnevenPhase)
	case count[Changed]+count[Data] > 0 && o.Weeks < 4:
		return fmt.Errorf("--faults %s and %s need at least 4 --weeks", Changed, Data)
	case count[Data] > 1:
		return fmt.Errorf("--faults can name %s only once", Data)
	}
	return nil
}

// plant puts the faults of whole levels into levels of their own, and deals the others among the remaining levels.
func (c *course) plant(o Options, random *rand.Rand) {
	free := random.Perm(o.Levels)
	take := func(level int) { free = slices.DeleteFunc(free, func(l int) bool { return l == level }) }
	next := 0
	if spare := o.Levels - 2*countOf(o.Faults, LevelOrder); spare > 0 {
		next = random.IntN(spare + 1)
	}
	for range countOf(o.Faults, LevelOrder) {
		c.reverse(next, o)
		take(next)
		take(next + 1)
		next += 2
	}
	for range countOf(o.Faults, UnevenPhase) {
		c.split(free[0])
		take(free[0])
	}
	candidates := c.deal(free, random)
	for _, kind := range o.Faults {
		if fault, inTask := taskFaults[kind]; inTask {
			i := candidates[0]
			candidates = candidates[1:]
			fault.plant(&c.tasks[i])
			c.faults = append(c.faults, Fault{Kind: kind, Task: i, Level: c.catalogue.Tasks[i].Level, Detail: fault.detail})
		}
	}
	if week := missingWeek(o); week != history.None {
		detail := fmt.Sprintf("week %d has no attempts and no export", week+1)
		c.faults = append(c.faults, Fault{Kind: Data, Task: history.None, Level: history.None, Detail: detail})
	}
}

func countOf(kinds []string, kind string) int {
	return len(slices.DeleteFunc(slices.Clone(kinds), func(k string) bool { return k != kind }))
}

// missingWeek is the index of the week that a data fault leaves out, or history.None.
func missingWeek(o Options) int {
	if !slices.Contains(o.Faults, Data) {
		return history.None
	}
	return (o.Weeks - 1) / 2
}

// deal orders the tasks of some levels at random, so that no level has a second before each has one.
func (c *course) deal(levels []int, random *rand.Rand) []int {
	var rounds [][]int
	for _, level := range levels {
		tasks := c.tasksOf(level)
		for round, pick := range random.Perm(len(tasks)) {
			if round == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[round] = append(rounds[round], tasks[pick])
		}
	}
	return slices.Concat(rounds...)
}

// reverse makes a level harder than the next.
func (c *course) reverse(level int, o Options) {
	const excess = 0.8
	shift := (o.levelDifficulty(level+1) - o.levelDifficulty(level) + excess) / 2
	for _, i := range c.tasksOf(level) {
		c.tasks[i].difficulty += shift
	}
	for _, i := range c.tasksOf(level + 1) {
		c.tasks[i].difficulty -= shift
	}
	c.faults = append(c.faults, Fault{Kind: LevelOrder, Task: history.None, Level: level, Detail: "0.8 logits harder than the next level"})
}

// split makes two groups of the tasks in a level's middle phase.
func (c *course) split(level int) {
	shift := 1.25
	for _, i := range c.tasksOf(level) {
		if c.catalogue.Phases[c.catalogue.Tasks[i].Phase].Label == "2" {
			c.tasks[i].difficulty += shift
			shift = -shift
		}
	}
	c.faults = append(c.faults, Fault{Kind: UnevenPhase, Task: history.None, Level: level, Detail: "phase 2 has two groups of tasks, 2.5 logits apart"})
}
