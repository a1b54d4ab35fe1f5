// Package answers counts what students answered at their first try of each task, and how able they are.
package answers

import (
	"cmp"
	"slices"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/internal/privacy"
	"example.com/pipeline/metrics/internal/contrast"
)

// Students sums the abilities of some students, each as their responses to the other tasks show it.
type Students struct {
	Count        int
	Sum, Squares float64
}

func (s *Students) add(ability float64) {
	s.Count, s.Sum, s.Squares = s.Count+1, s.Sum+ability, s.Squares+ability*ability
}

// Ability is their mean, and NaN of nobody.
func (s Students) Ability() float64 { return s.Sum / float64(s.Count) }

// Answer is one that may be shown, with those who gave it.
type Answer struct {
	Students
	Text string
	// Share is of the first tries that have an answer.
	Share float64
	// Solved counts those who were marked right, and LastSolved is whether the latest was.
	Solved     int
	LastSolved bool
}

// IsCorrect reports whether most of its givers were marked right.
func (a Answer) IsCorrect() bool { return 2*a.Solved > a.Count }

// Task is the first tries at a task.
type Task struct {
	All, Solvers Students
	// Common holds the answers that enough students gave, the commonest first.
	Common []Answer
}

// Count goes by task, and is nil where the log has no answers.
func Count(log *history.Log, calibration *estimate.Calibration) []Task {
	a := log.Attempts.Values()
	if a.Attributes[history.Answer] == nil {
		return nil
	}
	firstTries := grouping.Marked(len(log.Catalogue.Tasks), a.FirstTries(), func(i int) (int, uint32) { return int(a.Task[i]), uint32(i) })
	texts := log.Dictionaries[history.Answer]
	c := counter{attempts: a, abilities: contrast.Abilities(calibration), texts: texts, open: make([]Answer, len(texts)), ids: privacy.NewDistinctiveIDs(log.StudentIDs())}
	tasks := make([]Task, firstTries.Len())
	for task := range tasks {
		tasks[task] = c.count(firstTries.Of(task))
	}
	return tasks
}

type counter struct {
	attempts  history.Values
	abilities []contrast.Ability
	texts     []string
	ids       *privacy.IDs
	open      []Answer // of the task in hand, by text
	tries     []try
}

type try struct {
	ability      float64
	text, solved int32
}

// gather reads some attempts in a loop of their own, in which the waits for memory overlap.
func (c *counter) gather(rows []uint32) []try {
	a, texts := &c.attempts, c.attempts.Attributes[history.Answer]
	c.tries = c.tries[:0]
	for _, i := range rows {
		c.tries = append(c.tries, try{float64(c.abilities[a.Student[i]].Without[a.Solved[i]]), texts[i], int32(a.Solved[i])})
	}
	return c.tries
}

func (c *counter) count(firstTries []uint32) (task Task) {
	var given []int32
	answered := 0
	for _, try := range c.gather(firstTries) {
		ability, solved := try.ability, int(try.solved)
		if task.All.add(ability); solved == 1 {
			task.Solvers.add(ability)
		}
		if try.text == history.None {
			continue
		}
		answer := &c.open[try.text]
		if answered++; answer.Count == 0 {
			given = append(given, try.text)
		}
		answer.add(ability)
		answer.Solved, answer.LastSolved = answer.Solved+solved, solved == 1
	}
	for _, text := range given {
		answer := c.open[text]
		c.open[text] = Answer{}
		// One text for all, whether right or wrong, is the task's key and nobody's answer.
		isKey := len(given) == 1 && answer.Solved > 0 && answer.Solved < answer.Count
		if answer.Count >= history.LeastGivers && c.texts[text] != history.RareAnswer && !isKey {
			answer.Text, answer.Share = c.shown(c.texts[text]), float64(answer.Count)/float64(answered)
			task.Common = append(task.Common, answer)
		}
	}
	slices.SortStableFunc(task.Common, func(a, b Answer) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Text, b.Text)) })
	return task
}

func (c *counter) shown(text string) string {
	if c.ids.AreIn(text) {
		return privacy.LeftOut
	}
	return text
}
