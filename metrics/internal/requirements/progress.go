package requirements

import (
	"fmt"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

var level2In10Minutes = requirement{
	name:      "level-2-in-10-minutes",
	statement: "Students get to the second level within 10 minutes.",
	needs:     []need{needTimes, needLevels},
	prepare:   func(c *course) check { return c.reach(c.levelGoal(1), 10, everyone) },
}

var bestAtChallengesIn20Minutes = requirement{
	name:      "best-at-challenges-in-20-minutes",
	statement: "The best students get to tasks with both kinds of loop and conditional statements within 20 minutes.",
	needs:     []need{needTimes, needConcepts, needLoops, needConditionals},
	prepare: func(c *course) check {
		eachLoop := table.Map(c.loops, func(loop string) []string { return []string{loop} })
		return c.reach(c.conceptGoal("each kind of loop and a conditional statement", append(eachLoop, c.conditionals)), 20, c.best())
	},
}

var basicConceptsInFirstHour = requirement{
	name:      "basic-concepts-in-first-hour",
	statement: "Students begin to practise sequences, loops and conditional statements within their first hour.",
	needs:     []need{needTimes, needConcepts, needLoops, needConditionals},
	prepare: func(c *course) check {
		return c.reach(c.conceptGoal("a loop and a conditional statement", [][]string{c.loops, c.conditionals}), 60, everyone)
	},
}

// audience is whom a requirement is about.
type audience struct {
	words    string
	includes func(journey) bool
}

var everyone = audience{"those", func(journey) bool { return true }}

func (c *course) best() audience {
	return audience{fmt.Sprintf("those of the top %.3g%% by ability", 100*c.settings.BestShare), c.isBest}
}

// goal has parts, and a student is there once the tasks that they attempted cover them all.
type goal struct {
	words string
	// covers has, by task, a bit for each part.
	covers []uint64
	whole  uint64
}

// reach counts only the students who practised for the whole time. Of those who left sooner, the quick ones would count
// and the slow ones could not.
func (c *course) reach(g goal, minutes int, who audience) check {
	limit := float64(minutes * minute)
	return check{
		among: fmt.Sprintf("Students who had finished %s after %d minutes of practice, among %s who practised that long.",
			g.words, minutes, who.words),
		judge: func(j journey, t *tally) {
			var covered uint64
			steps, arrived := j.race(limit, func(s step) bool {
				covered |= g.covers[s.task]
				return covered == g.whole
			})
			t.countStudent(steps, j.practice >= limit && who.includes(j), arrived)
		},
	}
}

func (c *course) levelGoal(level int) goal {
	covers := make([]uint64, len(c.tasks))
	for i, task := range c.tasks {
		if task.Level >= level {
			covers[i] = 1
		}
	}
	return goal{words: "an attempt in " + c.levelName(level) + " or above", covers: covers, whole: 1}
}

// conceptGoal takes parts that any one of their concepts covers. With levels, the goal is the first level by which all
// have been taught.
func (c *course) conceptGoal(words string, parts [][]string) goal {
	g := goal{words: "attempts at tasks with " + words, covers: make([]uint64, len(c.tasks))}
	for i, task := range c.tasks {
		for part, concepts := range parts {
			if takesAny(task, concepts) {
				g.covers[i] |= 1 << part
			}
		}
		g.whole |= g.covers[i]
	}
	if level := c.levelThatCompletes(g); level > 0 {
		g = c.levelGoal(level)
		g.words += " (by then the levels have taught " + words + ")"
	}
	return g
}

func (c *course) levelThatCompletes(g goal) int {
	var taught uint64
	for i, task := range c.tasks {
		if taught |= g.covers[i]; taught == g.whole {
			return task.Level
		}
	}
	return history.None
}
