package history

import (
	"slices"
	"sort"

	"example.com/pipeline/table"
)

// ConceptMap says which concepts each attempt practises: those that its own row names, or else those that a catalogue lists for
// its task.
type ConceptMap struct {
	// Names is sorted. A concept is an index into it, and may have no attempts.
	Names []string

	cells, tasks   []int32 // by attempt
	ofCell, ofTask [][]int32
}

// ConceptMap is nil where neither the attempts nor the catalogue name a concept. It takes no memory by the attempt.
func (l *Log) ConceptMap() *ConceptMap {
	var lists [][]string
	for _, cell := range l.Dictionaries[Concepts] {
		lists = append(lists, SplitList(cell))
	}
	for _, task := range l.Catalogue.Tasks {
		if !task.Listed { // its concepts are those of its other attempts
			task.Concepts = nil
		}
		lists = append(lists, task.Concepts)
	}
	names, indexed := NumberNames(lists)
	if len(names) == 0 {
		return nil
	}
	cells := len(l.Dictionaries[Concepts])
	m := &ConceptMap{Names: names, tasks: l.Attempts.Task.Values(), ofCell: indexed[:cells], ofTask: indexed[cells:]}
	if column := l.Attempts.Attributes[Concepts]; column != nil {
		m.cells = column.Values()
	}
	return m
}

// NumberNames sorts the names in some lists, and gives each list as indexes into them.
func NumberNames(lists [][]string) (names []string, indexed [][]int32) {
	names = slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
	index := func(name string) int32 { return int32(sort.SearchStrings(names, name)) }
	return names, table.Map(lists, func(list []string) []int32 { return table.Map(list, index) })
}

// Of lists an attempt's concepts in ascending order. Callers must not change the list.
func (m *ConceptMap) Of(attempt int) []int32 { return m.OfTaskAt(m.tasks[attempt], attempt) }

// OfTaskAt is Of for a caller who has the attempt's task at hand.
func (m *ConceptMap) OfTaskAt(task int32, attempt int) []int32 {
	if m.cells != nil && m.cells[attempt] != None {
		return m.ofCell[m.cells[attempt]]
	}
	return m.ofTask[task]
}
