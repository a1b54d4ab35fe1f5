package estimate

import "slices"

// pairings counts which tasks, and which other concepts, come with each concept. A task nearly always has the list of
// concepts that it had the last time, so its attempts are only counted until the list changes.
type pairings struct {
	byTask      []conceptRun
	withTask    map[[2]int32]bool
	withConcept map[[2]int32]int
}

type conceptRun struct {
	concepts []int32
	attempts int
}

func newPairings(tasks int) *pairings {
	return &pairings{byTask: make([]conceptRun, tasks), withTask: map[[2]int32]bool{}, withConcept: map[[2]int32]int{}}
}

func (p *pairings) add(task int32, concepts []int32) {
	run := &p.byTask[task]
	if !slices.Equal(run.concepts, concepts) {
		p.endRun(task)
		*run = conceptRun{concepts: concepts}
	}
	run.attempts++
}

func (p *pairings) endRun(task int32) {
	run := p.byTask[task]
	for _, concept := range run.concepts {
		p.withTask[[2]int32{concept, task}] = true
		for _, other := range run.concepts {
			if other != concept {
				p.withConcept[[2]int32{concept, other}] += run.attempts
			}
		}
	}
}

// fill sets each concept's tasks and companion.
func (p *pairings) fill(practice []Practice, names []string) {
	for task := range p.byTask {
		p.endRun(int32(task))
	}
	for pair := range p.withTask {
		practice[pair[0]].Tasks = append(practice[pair[0]].Tasks, int(pair[1]))
	}
	for i := range practice {
		slices.Sort(practice[i].Tasks)
	}
	for pair, attempts := range p.withConcept {
		to, name := &practice[pair[0]], names[pair[1]]
		if attempts > to.WithCompanion || attempts == to.WithCompanion && name < to.Companion {
			to.Companion, to.WithCompanion = name, attempts
		}
	}
}
