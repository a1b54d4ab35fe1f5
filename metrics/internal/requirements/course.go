package requirements

import (
	"cmp"
	"math"
	"slices"

	"example.com/pipeline/history"
)

// course is what the requirements share: the log, and what follows from its catalogue.
type course struct {
	Input
	settings Settings
	attempts history.Values
	records  history.Records
	tasks    []history.Task
	calendar history.Calendar
	// loops and conditionals are the concepts of those kinds that the catalogue has.
	loops, conditionals []string
	// bestAbility is the least that the best students have.
	bestAbility float64
}

func newCourse(input Input, settings Settings) *course {
	log := input.Log
	c := &course{Input: input, settings: settings, attempts: log.Attempts.Values(), tasks: log.Catalogue.Tasks, calendar: input.Calendar}
	c.records = log.Attempts.Records()
	c.loops, c.conditionals = c.taught(settings.LoopConcepts), c.taught(settings.ConditionalConcepts)
	if len(c.loops) > 0 {
		c.bestAbility = leastOfBest(input.Ability, settings.BestShare)
	}
	return c
}

func (c *course) taught(concepts []string) []string {
	return slices.DeleteFunc(slices.Clone(concepts), func(concept string) bool {
		return !slices.ContainsFunc(c.tasks, func(task history.Task) bool { return takesAny(task, []string{concept}) })
	})
}

func takesAny(task history.Task, concepts []string) bool {
	return slices.ContainsFunc(task.Concepts, func(concept string) bool { return slices.Contains(concepts, concept) })
}

func leastOfBest(abilities []float64, share float64) float64 {
	ranked := slices.DeleteFunc(slices.Clone(abilities), math.IsNaN)
	if len(ranked) == 0 {
		return math.NaN()
	}
	slices.Sort(ranked)
	return ranked[len(ranked)-max(int(math.Round(share*float64(len(ranked)))), 1)]
}

// isBest takes all who tie with the last of the best, although rounding sets their abilities a hair apart.
func (c *course) isBest(j journey) bool { return c.Ability[j.student] >= c.bestAbility-1e-6 }

// levelName reads like "level 6".
func (c *course) levelName(level int) string {
	l := c.Log.Catalogue.Levels[level]
	return "level " + cmp.Or(l.Label, l.Name)
}

// need says what a log lacks, or nothing.
type need func(*course) string

func lacking(lacks bool, what string) string {
	if lacks {
		return what
	}
	return ""
}

func needTimes(c *course) string {
	return lacking(!slices.ContainsFunc(c.attempts.Time, func(seconds float32) bool { return seconds >= 0 }), "The exports have no solving times.")
}

func needLevels(c *course) string {
	return lacking(len(c.Log.Catalogue.Levels) < 2 || !slices.ContainsFunc(c.tasks, func(t history.Task) bool { return t.Listed }),
		"The exports have no catalogue with two levels or more.")
}

func needConcepts(c *course) string {
	return lacking(!slices.ContainsFunc(c.tasks, func(t history.Task) bool { return t.Listed && len(t.Concepts) > 0 }),
		"The exports have no catalogue with the tasks' concepts.")
}

func needGameConcepts(c *course) string {
	return lacking(!slices.ContainsFunc(c.tasks, func(t history.Task) bool { return len(t.GameConcepts) > 0 }),
		"The exports have no catalogue with the tasks' game concepts.")
}

func needLoops(c *course) string {
	return lacking(len(c.loops) == 0, "No task takes a loop; the setting requirements.loop_concepts names those concepts.")
}

func needConditionals(c *course) string {
	return lacking(len(c.conditionals) == 0,
		"No task takes a conditional statement; the setting requirements.conditional_concepts names those concepts.")
}

// needSequences holds where some task takes neither a loop nor a conditional statement.
func needSequences(c *course) string {
	return lacking(!slices.ContainsFunc(c.tasks, c.isSequence), "No task takes only a sequence of commands.")
}

func (c *course) isSequence(task history.Task) bool {
	return task.Listed && !takesAny(task, c.loops) && !takesAny(task, c.conditionals)
}
