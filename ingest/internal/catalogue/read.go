package catalogue

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// Part is what one table says.
type Part struct {
	// Rows = Kept + Repeated + len(Rejected).
	Rows, Kept, Repeated int
	Rejected             []tabular.BadRow

	entries []entry
	byID    map[string]int
	// levelNames is by label, and phaseNames by the labels of level and phase.
	levelNames map[string]string
	phaseNames map[[2]string]string
}

// entry is one catalogue's description of a task. What it does not say is "".
type entry struct {
	id, name, level, phase, order string
	// solution and setting are in one spelling for all formats.
	solution, setting      string
	concepts, gameConcepts []string
}

type row [fieldCount]string

// Read reads a table of a catalogue.
func Read(ctx context.Context, from *tabular.Table, columns *Columns) (*Part, error) {
	staged, err := from.Stage(ctx)
	if err != nil {
		return nil, err
	}
	defer staged.Close()
	present := slices.Sorted(maps.Keys(columns.fields))
	selected := slices.Concat(columns.id, table.Map(present, func(f field) int { return columns.fields[f] }))
	p := &Part{byID: map[string]int{}, levelNames: map[string]string{}, phaseNames: map[[2]string]string{}}
	err = staged.EachRow(ctx, selected, func(cells []string) {
		id := joinID(cells[:len(columns.id)])
		if _, known := p.byID[id]; columns.inAttempts && (known || id == "") {
			return
		}
		var r row
		for i, f := range present {
			if cell := cells[len(columns.id)+i]; f == fieldName || !value.IsMissing(cell) {
				r[f] = strings.Clone(cell)
			}
		}
		p.add(columns.Kind, strings.Clone(id), &r)
		p.Rows++
	})
	if err != nil {
		return nil, err
	}
	p.Rows += len(staged.Ragged)
	p.Rejected, err = staged.Locate(ctx, p.Rejected)
	p.Kept = p.Rows - p.Repeated - len(p.Rejected)
	return p, err
}

func joinID(cells []string) string {
	parts := table.Map(cells, value.ID)
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, " / ")
}

func (p *Part) add(kind Kind, id string, r *row) {
	level := value.ID(r[fieldLevel])
	switch {
	case kind == Levels, kind == ProblemSets && r[fieldGranularity] == "mission":
		p.levelNames[level] = r[fieldName]
	case kind == ProblemSets:
		p.phaseNames[[2]string{level, value.ID(r[fieldOrder])}] = r[fieldName]
	case id == "":
		p.reject("the task's id is empty")
	default:
		p.addTask(newEntry(id, r), r)
	}
}

func (p *Part) reject(reason string) {
	p.Rejected = append(p.Rejected, tabular.BadRow{Line: p.Rows, Reason: reason})
}

var (
	integers     = regexp.MustCompile(`\d+`)
	missionInner = regexp.MustCompile(`["']mission(?:_name)?["']\s*:\s*["']([^"']+)`)
	phaseInner   = regexp.MustCompile(`["'](?:problem_?set|phase|ps)(?:_name)?["']\s*:\s*["']([^"']+)`)
)

func newEntry(id string, r *row) entry {
	e := entry{
		id: id, name: r[fieldName], level: value.ID(r[fieldLevel]), phase: value.ID(r[fieldPhase]), order: value.ID(r[fieldOrder]),
		concepts: splitList(r[fieldConcepts]), gameConcepts: splitList(r[fieldGameConcepts]),
	}
	if place := integers.FindAllString(r[fieldPlace], 4); len(place) == 3 {
		e.level, e.phase, e.order = place[0], place[1], place[2]
	}
	var concepts, gameConcepts []string
	e.solution, concepts = readSolution(r[fieldSolution])
	e.setting, gameConcepts = readSetting(r[fieldSetting])
	e.concepts, e.gameConcepts = union(e.concepts, concepts), union(e.gameConcepts, gameConcepts)
	return e
}

// addTask takes a repeated task for one more of its concepts, as a Q-matrix has them.
func (p *Part) addTask(e entry, r *row) {
	if index, known := p.byID[e.id]; known {
		first := &p.entries[index]
		if first.name != e.name || first.level != e.level || first.phase != e.phase {
			p.reject("the task is listed already, with another name, level or phase")
			return
		}
		first.concepts, first.gameConcepts = union(first.concepts, e.concepts), union(first.gameConcepts, e.gameConcepts)
		p.Repeated++
		return
	}
	p.byID[e.id] = len(p.entries)
	p.entries = append(p.entries, e)
	if p.levelNames[e.level] == "" {
		p.levelNames[e.level] = cmp.Or(r[fieldLevelName], submatch(missionInner, r[fieldContext]))
	}
	if phase := [2]string{e.level, e.phase}; p.phaseNames[phase] == "" {
		p.phaseNames[phase] = cmp.Or(r[fieldPhaseName], submatch(phaseInner, r[fieldContext]))
	}
}

func submatch(pattern *regexp.Regexp, text string) string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

// splitList reads "a; b", "a|b", "a, b" and "['a', 'b']".
func splitList(cell string) []string {
	items := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(";,|~", r) })
	items = table.Map(items, func(item string) string { return strings.Trim(item, ` []'"`) })
	return table.Filter(items, func(item string) bool { return item != "" })
}

// union is sorted.
func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
