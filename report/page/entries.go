package page

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/pipeline/table"
)

// The limits on the entries shown. Those beyond are left to the findings table.
const (
	mostOpen   = 300
	mostClosed = 100
)

// kindNames are the kinds of finding in plain words. Any other kind is shown as it is named.
var kindNames = map[string]string{
	"misplaced": "Misplaced", "slow": "Slow", "changed": "Changed", "undiscriminating": "Ability does not help",
	"dropout": "Students leave", "level-order": "Out of order", "uneven-phase": "Uneven", "data": "Data",
}

// entry is all the findings on one task, or one finding on anything else.
type entry struct {
	Anchor, Title, Link, Place string
	Findings                   []finding
	New                        bool
	// Severity is the highest of the findings', and Students the most that one affects.
	Severity string
	Students int

	task, level, phase string
	onData             bool
}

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
	for _, r := range records(t, allRows(t)) {
		at := place{&lists.Open, r.Text("task")}
		if r.Text("status") == "gone" {
			at.list = &lists.Gone
		} else if r.Has("acknowledged") {
			at.list = &lists.Acknowledged
		}
		if merged[at] == nil || at.task == "" {
			merged[at] = &entry{
				Anchor: "finding-" + strconv.Itoa(r.row+1), Title: r.Text("name"),
				task: at.task, level: r.Text("level"), phase: r.Text("phase"), onData: r.Text("kind") == "data",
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

func (e *entry) add(r record, open bool) {
	f := finding{Kind: cmp.Or(kindNames[r.Text("kind")], r.Text("kind")), Evidence: r.Text("evidence"), Note: r.Text("acknowledged")}
	if open {
		f.Action, f.New = r.Text("action"), r.Text("status") == "new"
		severities := []string{"low", "medium", "high"}
		if slices.Index(severities, r.Text("severity")) > slices.Index(severities, e.Severity) {
			e.Severity = r.Text("severity")
		}
	}
	if f.New && !e.New {
		e.Findings = slices.Insert(e.Findings, 0, f)
	} else {
		e.Findings = append(e.Findings, f)
	}
	e.New, e.Students = e.New || f.New, max(e.Students, r.Int("students"))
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

// link names each entry shown, and points it to its task or level, or to the data.
func (l findingLists) link(s *source) {
	levels := groupBy(s.table("levels"), "level")
	for _, e := range l.shown() {
		row, onTask := s.tasks.byID[e.task]
		switch level := levels.rows[e.level]; {
		case onTask:
			e.Link, e.Place = s.tasks.link(row), joinParts(labelled("level", e.level), labelled("phase", e.phase))
		case level != nil:
			e.Title, e.Link = levelTitle(record{levels.table, level[0]}), levelLink(level[0])
			e.Place = labelled("phase", e.phase)
		case e.onData:
			e.Title, e.Link = "The exports", "#data"
		default:
			e.Title = cmp.Or(e.Title, e.task, "Many tasks at once")
		}
	}
}
