package metrics

import (
	"cmp"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// topic is all tasks, a level or a concept: the ways in which a teacher divides a class's work.
type topic struct {
	kind schema.Topic
	name string
}

// topics numbers all tasks as 0, then the levels, then the concepts.
type topics struct {
	all      []topic
	source   *source
	concepts *history.ConceptMap
}

func (s *source) topics() topics {
	t := topics{all: []topic{{kind: schema.AllTasks}}, source: s, concepts: s.log.ConceptMap()}
	for _, level := range s.log.Catalogue.Levels {
		t.all = append(t.all, topic{schema.LevelTopic, level.Label})
	}
	for i := 0; t.concepts != nil && i < len(t.concepts.Names); i++ {
		t.all = append(t.all, topic{schema.ConceptTopic, t.concepts.Names[i]})
	}
	return t
}

// each visits an attempt's topics.
func (t topics) each(attempt int, visit func(topic int)) {
	visit(0)
	if level := t.source.tasks[t.source.attempts.Task[attempt]].Level; level != history.None {
		visit(1 + level)
	}
	if t.concepts != nil {
		for _, concept := range t.concepts.Of(attempt) {
			visit(1 + len(t.source.log.Catalogue.Levels) + int(concept))
		}
	}
}

func (t topics) eachFirstTry(visit func(attempt, topic int)) {
	for i := range t.source.attempts.Task {
		if t.source.attempts.IsFirstTry(i) {
			t.each(i, func(topic int) { visit(i, topic) })
		}
	}
}

// A sheet has room for so many topics, and a group's students by its topics for so many cells.
const mostTopicColumns, mostTopicCells = 100, 2_000_000

// topicColumns gives, in a report on chosen groups, each student's first-try success in the most practised levels and concepts.
// The columns have a row for each student with attempts.
func (c *counts) topicColumns() (columns []table.Column) {
	if len(c.log.Scope.Groups) == 0 {
		return nil
	}
	topics, rowOf, students := c.topics(), make([]int, len(c.byStudent)), 0
	for student, tries := range c.byStudent {
		if rowOf[student] = students; wasAttempted(tries) {
			students++
		}
	}
	practice := make([]int, len(topics.all))
	topics.eachFirstTry(func(_, topic int) { practice[topic]++ })
	shown := slices.DeleteFunc(indexes(len(practice))[1:], func(topic int) bool { return practice[topic] == 0 })
	slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(practice[b], practice[a]) })
	shown = shown[:min(len(shown), mostTopicColumns, mostTopicCells/max(students, 1))]
	slices.Sort(shown)

	outcomes := make([][]tally.Outcomes, len(practice))
	for _, topic := range shown {
		outcomes[topic] = make([]tally.Outcomes, students)
	}
	topics.eachFirstTry(func(i, topic int) {
		if outcomes[topic] != nil {
			outcomes[topic][rowOf[c.attempts.Student[i]]].Add(c.attempts.Solved[i])
		}
	})
	taken := map[string]bool{}
	for _, topic := range shown {
		kind, name := string(topics.all[topic].kind), topics.all[topic].name
		for taken[strings.ToLower(kind+name)] { // SQL and Excel ignore the case of a column's name
			name += "_"
		}
		taken[strings.ToLower(kind+name)] = true
		columns = append(columns, table.Ratio(kind+" "+name, name, "The student's first-try success in this "+kind+".",
			table.Map(outcomes[topic], func(o tally.Outcomes) float64 { return fourDecimals(o.Ratio()) })))
	}
	return columns
}
