package history

import (
	"slices"
	"strings"
)

// ConceptMap says which concepts each attempt practises: those that its own row names, or else those of its task.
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
		lists = append(lists, task.Concepts)
	}
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
	if len(names) == 0 {
		return nil
	}
	indexed := make([][]int32, len(lists))
	for i, list := range lists {
		for _, name := range list {
			index, _ := slices.BinarySearch(names, name)
			indexed[i] = append(indexed[i], int32(index))
		}
	}
	cells := len(l.Dictionaries[Concepts])
	m := &ConceptMap{Names: names, tasks: l.Attempts.Task.Values(), ofCell: indexed[:cells], ofTask: indexed[cells:]}
	if column := l.Attempts.Attributes[Concepts]; column != nil {
		m.cells = column.Values()
	}
	return m
}

// Of lists an attempt's concepts in ascending order. Callers must not change the list.
func (m *ConceptMap) Of(attempt int) []int32 {
	if m.cells != nil && m.cells[attempt] != None {
		return m.ofCell[m.cells[attempt]]
	}
	return m.ofTask[m.tasks[attempt]]
}

// ListSeparator joins the names in a list's text.
const ListSeparator = ";"

// SplitList reads the names in a cell, which `;` or DataShop's `~~` separate, into a sorted set.
func SplitList(cell string) (names []string) {
	for name := range strings.SplitSeq(strings.ReplaceAll(cell, "~~", ListSeparator), ListSeparator) {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
