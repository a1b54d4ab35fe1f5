package page

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The limits on the entries shown. Those beyond are left to the findings table.
const (
	mostOpen   = 300
	mostClosed = 100
)

// entry is all the findings on one task or one concept, or one finding on anything else.
type entry struct {
	Anchor, Title, Link, Place string
	Findings                   []finding
	New                        bool
	// Severity is the highest of the findings', and Students the most that one affects.
	Severity schema.FindingSeverity
	Students int

	task, concept, level, phase string
	about                       schema.FindingAbout
}

type finding struct {
	Kind, Evidence, Action, Acknowledged string
	// Owner, Note and FixedOn are what people typed into the workbook.
	Owner, Note, FixedOn string
	New                  bool

	id   string
	kind schema.FindingKind
}

// findingLists are the entries in rank order, except that open ones with something new lead.
type findingLists struct{ Open, Acknowledged, Gone []*entry }

func newFindingLists(t *table.Table) findingLists {
	var lists findingLists
	type place struct {
		list          *[]*entry
		task, concept string
	}
	merged := map[place]*entry{}
	for _, r := range t.All() {
		at := place{&lists.Open, schema.Task.At(r), schema.Concept.At(r)}
		if schema.Status.At(r) == schema.Gone {
			at.list = &lists.Gone
		} else if r.Has(schema.Acknowledged) {
			at.list = &lists.Acknowledged
		}
		if merged[at] == nil || at.task+at.concept == "" {
			merged[at] = &entry{
				Anchor: anchor("finding", schema.FindingID.At(r)), Title: schema.Subject.At(r),
				task: at.task, concept: at.concept, level: schema.Level.At(r), phase: schema.Phase.At(r), about: schema.About.At(r),
			}
			*at.list = append(*at.list, merged[at])
		}
		merged[at].add(r, at.list == &lists.Open)
	}
	lists.Open = slices.Concat(
		table.Filter(lists.Open, func(e *entry) bool { return e.New }),
		table.Filter(lists.Open, func(e *entry) bool { return !e.New }),
	)
	return lists
}

func (e *entry) add(r table.Row, open bool) {
	f := finding{Kind: schema.Kind.At(r).Title(), Evidence: schema.Evidence.At(r), Acknowledged: schema.Acknowledged.At(r)}
	f.Owner, f.Note, f.FixedOn = schema.Owner.At(r), schema.Note.At(r), r.Table.Of(schema.FixedOn).Text(r.Index)
	f.id, f.kind = schema.FindingID.At(r), schema.Kind.At(r)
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

// on returns the open entries on one type of subject.
func (l findingLists) on(about schema.FindingAbout) []*entry {
	return table.Filter(l.Open, func(e *entry) bool { return e.about == about })
}

// onLevels returns the open entries on each level as a whole, or on one of its phases.
func (l findingLists) onLevels() map[string][]*entry {
	byLevel := map[string][]*entry{}
	for _, e := range first(l.Open, mostOpen) {
		if e.task == "" && e.level != "" {
			byLevel[e.level] = append(byLevel[e.level], e)
		}
	}
	return byLevel
}

// link points each entry shown to its task, concept or level, or to the section that it is about.
func (l findingLists) link(s *source) {
	levels := groupBy(s.table(schema.LevelsTable), schema.Level)
	for _, e := range l.shown() {
		row, onTask := s.tasks.byID[e.task]
		concept, onConcept := s.concepts.byName[e.concept]
		switch level := levels.rows[e.level]; {
		case onTask:
			e.Link, e.Place = s.tasks.link(row), joinParts(labelled("level", e.level), labelled("phase", e.phase))
		case onConcept:
			e.Link = s.concepts.link(concept)
		case level != nil:
			e.Link = levelLink(levels.table.Row(level[0]))
			if name := schema.Name.At(levels.table.Row(level[0])); name != e.level {
				e.Place = name
			}
		case e.about == schema.AboutConcepts:
			e.Link = "#learning"
		case e.about == schema.AboutData:
			e.Link = "#data"
		}
	}
}
