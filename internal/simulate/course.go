package simulate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/pipeline/history"
)

const (
	phasesPerLevel = 3
	// middleLevel is the difficulty halfway through the course. Students have ability 0 on average.
	middleLevel = -0.25
	// A task takes 25 seconds at this difficulty, and longer above it.
	quickDifficulty = -2.5
)

// task is a task as it really is.
type task struct {
	difficulty float64
	seconds    float64 // an average student's median time
	concept    int     // where the course has concepts that are learnt

	// What a planted fault does to it.
	lateShift   float64 // added to the difficulty in the last two weeks
	earlyShift  float64 // added to it before an edit
	unfairBy    float64 // added to it for the last group
	blind       bool    // success does not depend on who attempts it
	quitChance  float64 // of leaving for good after failing it
	audience    mean    // ability of those who attempted a blind task
	easeOfToday float64 // e^-difficulty
}

// course is the catalogue, and the truth about its tasks.
type course struct {
	catalogue history.Catalogue
	tasks     []task
	concepts  []concept // nil where the catalogue names only the syllabus, which has no bearing on success
	faults    []Fault
}

func newCourse(o Options, random *rand.Rand) *course {
	c := &course{}
	names := taskNames(o.Tasks, random)
	for level := range o.Levels {
		c.catalogue.Levels = append(c.catalogue.Levels, history.Level{Label: strconv.Itoa(level + 1), Name: levelName(level)})
		size := (level+1)*o.Tasks/o.Levels - len(c.tasks)
		phases := min(phasesPerLevel, size)
		for phase := range phases {
			c.catalogue.Phases = append(c.catalogue.Phases, history.Phase{Level: level, Label: strconv.Itoa(phase + 1)})
			design := o.levelDifficulty(level) + o.Step*(float64(phase)-float64(phases-1)/2)
			for range (phase+1)*size/phases - phase*size/phases {
				c.catalogue.Tasks = append(c.catalogue.Tasks, history.Task{
					ID: strconv.Itoa(len(c.tasks) + 1), Name: names[len(c.tasks)], Listed: true,
					Level: level, Phase: len(c.catalogue.Phases) - 1,
					Concepts: programmingConcepts(level), GameConcepts: gameConcepts(level, phase),
				})
				c.tasks = append(c.tasks, task{
					difficulty: design + o.Spread*random.NormFloat64(),
					seconds:    25 * math.Exp(0.4*(design-quickDifficulty)+0.15*random.NormFloat64()),
				})
			}
		}
	}
	return c
}

func (o Options) levelDifficulty(level int) float64 {
	if o.Levels == 1 {
		return 0
	}
	return middleLevel - o.Rise/2 + o.Rise*float64(level)/float64(o.Levels-1)
}

// tasksOf returns the indexes of a level's tasks.
func (c *course) tasksOf(level int) []int {
	var tasks []int
	for i, t := range c.catalogue.Tasks {
		if t.Level == level {
			tasks = append(tasks, i)
		}
	}
	return tasks
}

// setDay fixes the odds that the day's attempts use.
func (c *course) setDay(early, late bool) {
	for i := range c.tasks {
		t := &c.tasks[i]
		t.easeOfToday = math.Exp(-t.difficulty)
		if early {
			t.easeOfToday *= math.Exp(-t.earlyShift)
		}
		if late {
			t.easeOfToday *= math.Exp(-t.lateShift)
		}
	}
}

// Each level after the first brings the next programming concept.
var syllabus = []struct{ level, concept string }{
	{"commands", ""},
	{"repeat", history.ConceptRepeat},
	{"while", history.ConceptWhile},
	{"conditions", history.ConceptIf},
	{"colours", history.ConceptColour},
	{"positions", history.ConceptPosition},
	{"branches", history.ConceptElse},
}

func levelName(level int) string {
	if level < len(syllabus) {
		return syllabus[level].level
	}
	return "practice-" + strconv.Itoa(level-len(syllabus)+1)
}

func programmingConcepts(level int) []string {
	var concepts []string
	for _, step := range syllabus[1:min(level+1, len(syllabus))] {
		concepts = append(concepts, step.concept)
	}
	slices.Sort(concepts)
	return concepts
}

// gameConcepts brings a new element of the world into each level's second phase.
func gameConcepts(level, phase int) []string {
	elements := []string{"asteroid", "diamond", "meteoroid", "wormhole"}
	if phase == 0 {
		return nil
	}
	return []string{elements[level%len(elements)]}
}

// taskNames returns distinct names such as "narrow-bridge".
func taskNames(n int, random *rand.Rand) []string {
	adjectives := []string{
		"narrow", "long", "twin", "broken", "hidden", "winding", "frozen", "silent", "golden", "steep",
		"crooked", "distant", "hollow", "little", "misty", "rocky", "sunken", "wide", "windy", "bright",
	}
	nouns := []string{
		"bridge", "tunnel", "ladder", "garden", "harbour", "canyon", "orchard", "tower", "river", "valley", "island", "meadow", "forest",
		"castle", "cellar", "market", "summit", "lagoon", "quarry", "staircase", "trail", "gate", "maze", "crater", "glacier",
	}
	pairs := random.Perm(len(adjectives) * len(nouns))
	names := make([]string, n)
	for i := range names {
		pair := pairs[i%len(pairs)]
		names[i] = adjectives[pair%len(adjectives)] + "-" + nouns[pair/len(adjectives)]
		if round := i / len(pairs); round > 0 {
			names[i] += "-" + strconv.Itoa(round+1)
		}
	}
	return names
}

func groupNames(n int) []string {
	compass := []string{"east", "north", "south", "west"}
	names := make([]string, n)
	for i := range names {
		if names[i] = "group-" + strconv.Itoa(i+1); n <= len(compass) {
			names[i] = compass[i]
		}
	}
	slices.Sort(names)
	return names
}

// mean is a running mean.
type mean struct{ sum, n float64 }

func (m *mean) add(value float64) { m.sum, m.n = m.sum+value, m.n+1 }

func (m *mean) value() float64 { return m.sum / m.n }
