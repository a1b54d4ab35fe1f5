package catalogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// Edition is the catalogue of one export.
type Edition struct {
	Parts []*Part
	// LastDay is that of the export's data. A catalogue that came without data is not Dated, and shows no edits.
	LastDay arrow.Date32
	Dated   bool
}

// Attempted is a task as its attempts describe it, which counts where no catalogue says otherwise.
type Attempted struct {
	ID, Name, Level string
	Concepts        []string
}

// described is a task as the newest edition that has it describes it.
type described struct {
	entry
	edition, position int
	// lastDated is the newest description from an edition with a date.
	lastDated entry
	lastDay   arrow.Date32
	edits     []history.Edit
	// lastWhole is the newest description with a solution.
	lastWhole entry
	formerly  string
}

type joiner struct {
	tasks      map[string]*described
	levelNames map[string]string
	phaseNames map[[2]string]string
	newest     int
}

// Join makes one catalogue of editions, oldest first, and the tasks that were attempted. It leaves out the excluded tasks,
// and edits that showed only after lastDay.
func Join(editions []Edition, attempted []Attempted, excluded []string, lastDay arrow.Date32) history.Catalogue {
	j := &joiner{tasks: map[string]*described{}, levelNames: map[string]string{}, phaseNames: map[[2]string]string{}}
	for i, edition := range editions {
		edition.Dated = edition.Dated && edition.LastDay <= lastDay
		j.add(i+1, edition)
	}
	for position, own := range attempted {
		if j.tasks[own.ID] == nil {
			j.tasks[own.ID] = &described{id: own.ID, position: position}
		}
		task := j.tasks[own.ID]
		task.name, task.level = cmp.Or(task.name, own.Name), cmp.Or(task.level, own.Level)
		if len(task.concepts) == 0 {
			task.concepts = own.Concepts
		}
	}
	for _, id := range excluded {
		delete(j.tasks, value.ID(id))
	}
	return j.catalogue()
}

func (j *joiner) add(number int, edition Edition) {
	labels := map[string]string{} // early exports give a task's level by its name
	for _, part := range edition.Parts {
		copyNames(j.levelNames, part.levelNames)
		copyNames(j.phaseNames, part.phaseNames)
		for _, label := range slices.Sorted(maps.Keys(part.levelNames)) {
			if name := part.levelNames[label]; name != "" && len(part.entries) == 0 && !hasDigitsOnly(name) {
				labels[name] = label
			}
		}
	}
	position := 0
	for _, part := range edition.Parts {
		for _, e := range part.entries {
			e.level = cmp.Or(labels[e.level], e.level)
			position++
			j.describe(e, number, position, edition)
		}
	}
}

func copyNames[Key comparable](to, from map[Key]string) {
	for key, name := range from {
		to[key] = cmp.Or(name, to[key])
	}
}

func (j *joiner) describe(e entry, number, position int, edition Edition) {
	task := j.tasks[e.id]
	if task == nil {
		task = &described{}
		j.tasks[e.id] = task
	}
	if task.edition == number { // two tables of one catalogue, such as tasks and their skills, add up
		e.name, e.level, e.phase = cmp.Or(e.name, task.name), cmp.Or(e.level, task.level), cmp.Or(e.phase, task.phase)
		e.order, position = cmp.Or(e.order, task.order), task.position
		e.concepts, e.gameConcepts = union(e.concepts, task.concepts), union(e.gameConcepts, task.gameConcepts)
	}
	if e.solution != "" {
		if changed := changedFields(task.lastWhole, e); slices.Contains(changed, "name") && slices.Contains(changed, "solution") {
			task.formerly = task.lastWhole.name
		}
		task.lastWhole = e
	}
	task.entry, task.edition, task.position, j.newest = e, number, position, number
	if !edition.Dated {
		return
	}
	if changed := changedFields(task.lastDated, e); changed != nil && task.lastDay < edition.LastDay {
		task.edits = append(task.edits, history.Edit{After: task.lastDay, By: edition.LastDay, Fields: changed})
	}
	task.lastDated, task.lastDay = e, edition.LastDay
}

// changedFields ignores what only one of the two says, and a level that went from a name to a number: those are changes
// of format.
func changedFields(before, after entry) []string {
	var changed []string
	note := func(field, was, is string) {
		if was != is && was != "" && is != "" {
			changed = append(changed, field)
		}
	}
	note("name", before.name, after.name)
	note("solution", before.solution, after.solution)
	note("setting", before.setting, after.setting)
	if hasDigitsOnly(before.level) == hasDigitsOnly(after.level) {
		note("level", before.level, after.level)
	}
	note("phase", before.phase, after.phase)
	return changed
}

func hasDigitsOnly(label string) bool { return strings.Trim(label, "0123456789") == "" }

// catalogue lists the tasks in teaching order.
func (j *joiner) catalogue() history.Catalogue {
	tasks := j.sorted()
	c := history.Catalogue{Tasks: make([]history.Task, 0, len(tasks))}
	for _, level := range inOrder(tasks, func(task *described) string { return task.level }) {
		levelIndex, label := len(c.Levels), level[0].level
		if label == "" {
			j.addTasks(&c, level, history.None, history.None)
			continue
		}
		c.Levels = append(c.Levels, history.Level{Label: label, Name: j.levelNames[label]})
		for _, phase := range inOrder(level, func(task *described) string { return task.phase }) {
			phaseIndex := history.None
			if name := j.phaseNames[[2]string{label, phase[0].phase}]; phase[0].phase != "" {
				phaseIndex, c.Phases = len(c.Phases), append(c.Phases, history.Phase{Level: levelIndex, Label: phase[0].phase, Name: name})
			}
			j.addTasks(&c, slices.Concat(inOrder(phase, func(task *described) string { return task.order })...), levelIndex, phaseIndex)
		}
	}
	return c
}

// sorted puts the tasks with a level in the order of the newest catalogue that has them, and then the others by their ids.
func (j *joiner) sorted() []*described {
	// A comparison reads only these, which lie side by side where the tasks do not.
	type named struct {
		id   string
		task *described
	}
	var levelled []*described
	var others []named
	for id, task := range j.tasks {
		if task.level != "" {
			levelled = append(levelled, task)
		} else {
			others = append(others, named{id, task})
		}
	}
	slices.SortFunc(levelled, func(a, b *described) int { return cmp.Or(b.edition-a.edition, a.position-b.position) })
	slices.SortFunc(others, func(a, b named) int { return value.CompareNatural(a.id, b.id) })
	return append(levelled, table.Map(others, func(n named) *described { return n.task })...)
}

func (j *joiner) addTasks(c *history.Catalogue, tasks []*described, level, phase int) {
	for _, task := range tasks {
		c.Tasks = append(c.Tasks, history.Task{
			ID: task.id, Name: cmp.Or(task.name, task.id), Level: level, Phase: phase,
			Listed: task.edition > 0, Retired: task.edition > 0 && task.edition < j.newest,
			Concepts: task.concepts, GameConcepts: task.gameConcepts, Edits: task.edits, Formerly: task.formerly,
		})
	}
}

// inOrder groups tasks by a label. Labels that all hold numbers, or are single letters, are sorted; words such as easy and
// hard keep the catalogue's order. Tasks without a label come last.
func inOrder(tasks []*described, label func(*described) string) [][]*described {
	var groups [][]*described
	places := map[string]int{}
	sortable := true
	for _, task := range tasks {
		text := label(task)
		if _, known := places[text]; !known {
			places[text], groups = len(groups), append(groups, nil)
			sortable = sortable && (len(text) <= 1 || strings.ContainsAny(text, "0123456789"))
		}
		groups[places[text]] = append(groups[places[text]], task)
	}
	slices.SortStableFunc(groups, func(a, b []*described) int {
		order := emptyLast(label(a[0]), label(b[0]))
		if order == 0 && sortable {
			return value.CompareNatural(label(a[0]), label(b[0]))
		}
		return order
	})
	return groups
}

func emptyLast(a, b string) int { return min(len(b), 1) - min(len(a), 1) }
