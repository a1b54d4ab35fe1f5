package page

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The limits on the entries shown. Those beyond are left to the findings table.
const (
	mostOpen   = 300
	mostClosed = 100
)

// entry is all the findings on one task, or one finding on anything else.
type entry struct {
	Anchor, Title, Link, Place string
	Findings                   []finding
	New                        bool
	// Severity is the highest of the findings', and Students the most that one affects.
	Severity schema.FindingSeverity
	Students int

	task, concept, level, phase string
	onData                      bool
}

// Href leads to the entry, or to the findings as a whole where it is left to the table.
func (e *entry) Href() string { return "#" + cmp.Or(e.Anchor, "findings") }

type finding struct {
	Kind, Evidence, Action, Note string
	New                          bool
}

// findingLists are the entries in rank order, except that open ones with something new lead.
type findingLists struct{ Open, Acknowledged, Gone []*entry }

func newFindingLists(t *table.Table) findingLists {
	var lists findingLists
	type place struct {
		list *[]*entry
		task string
	}
	merged := map[place]*entry{}
	for _, r := range t.All() {
		at := place{&lists.Open, schema.Task.At(r)}
		if schema.Status.At(r) == schema.Gone {
			at.list = &lists.Gone
		} else if r.Has(schema.Acknowledged) {
			at.list = &lists.Acknowledged
		}
		if merged[at] == nil || at.task == "" {
			merged[at] = &entry{
				Anchor: "finding-" + strconv.Itoa(r.Index+1), Title: schema.Subject.At(r),
				task: at.task, level: schema.Level.At(r), phase: schema.Phase.At(r), onData: schema.About.At(r) == schema.AboutData,
			}
			*at.list = append(*at.list, merged[at])
		}
		merged[at].add(r, at.list == &lists.Open)
	}
	lists.Open = slices.Concat(
		entriesWhere(lists.Open, func(e *entry) bool { return e.New }),
		entriesWhere(lists.Open, func(e *entry) bool { return !e.New }),
	)
	return lists
}

func entriesWhere(entries []*entry, keep func(*entry) bool) []*entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !keep(e) })
}

func (e *entry) add(r table.Row, open bool) {
	f := finding{Kind: schema.Kind.At(r).Title(), Evidence: schema.Evidence.At(r), Note: schema.Acknowledged.At(r)}
	if open {
		f.Action, f.New = schema.Action.At(r), schema.Status.At(r) == schema.New
		severities := []schema.FindingSeverity{schema.Low, schema.Medium, schema.High}
		if slices.Index(severities, schema.Severity.At(r)) > slices.Index(severities, e.Severity) {
			e.Severity = schema.Severity.At(r)
		}
	}
	if f.New && !e.New {
		e.Findings = slices.Insert(e.Findings, 0, f)
	} else {
		e.Findings = append(e.Findings, f)
	}
	e.New, e.Students = e.New || f.New, max(e.Students, schema.Students.At(r))
}

func (l findingLists) shown() []*entry {
	return slices.Concat(first(l.Open, mostOpen), first(l.Acknowledged, mostClosed), first(l.Gone, mostClosed))
}

func (l findingLists) shownTasks() []string {
	return table.Map(l.shown(), func(e *entry) string { return e.task })
}

// onData returns the open entries on the exports themselves.
func (l findingLists) onData() []*entry {
	return entriesWhere(l.Open, func(e *entry) bool { return e.onData })
}

// onLevels returns the open findings on each level as a whole, or on one of its phases.
func (l findingLists) onLevels() map[string][]finding {
	byLevel := map[string][]finding{}
	for _, e := range l.Open {
		if e.task == "" && e.level != "" {
			byLevel[e.level] = append(byLevel[e.level], e.Findings...)
		}
	}
	return byLevel
}

// link points each entry shown to its task or level, or to the data.
func (l findingLists) link(s *source) {
	levels := groupBy(s.table(schema.LevelsTable), schema.Level)
	for _, e := range l.shown() {
		row, onTask := s.tasks.byID[e.task]
		switch level := levels.rows[e.level]; {
		case onTask:
			e.Link, e.Place = s.tasks.link(row), joinParts(labelled("level", e.level), labelled("phase", e.phase))
		case level != nil:
			e.Link = levelLink(level[0])
			if name := schema.Name.At(levels.table.Row(level[0])); name != e.level {
				e.Place = name
			}
		case e.onData:
			e.Link = "#data"
		}
	}
}
