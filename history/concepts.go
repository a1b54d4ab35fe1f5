package history

import (
	"iter"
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
	return m.listed(task, m.cellOf(attempt))
}

func (m *ConceptMap) cellOf(attempt int) int32 {
	if m.cells == nil {
		return None
	}
	return m.cells[attempt]
}

func (m *ConceptMap) listed(task, cell int32) []int32 {
	if cell != None {
		return m.ofCell[cell]
	}
	return m.ofTask[task]
}

// ConceptUse is some attempts at a task that have the same concepts, which may be none.
type ConceptUse struct {
	Task     int32
	Concepts []int32
	Attempts int
}

// Uses covers each attempt once. A task nearly always has the concepts that it had the last time, so there are few uses.
func (m *ConceptMap) Uses() iter.Seq[ConceptUse] {
	return func(yield func(ConceptUse) bool) {
		type run struct{ cell, attempts int32 }
		runs := slices.Repeat([]run{{cell: None}}, len(m.ofTask))
		end := func(task int32) bool {
			r := runs[task]
			return r.attempts == 0 || yield(ConceptUse{task, m.listed(task, r.cell), int(r.attempts)})
		}
		for attempt, task := range m.tasks {
			if cell := m.cellOf(attempt); cell != runs[task].cell {
				if !end(task) {
					return
				}
				runs[task] = run{cell: cell}
			}
			runs[task].attempts++
		}
		for task := range runs {
			if !end(int32(task)) {
				return
			}
		}
	}
}
