package estimate

import (
	"slices"

	"example.com/pipeline/history"
)

// countPairings sets each concept's attempts, the tasks that they were at, and its companion.
func countPairings(practice []Practice, concepts *history.ConceptMap) {
	withTask, withConcept := map[[2]int32]bool{}, map[[2]int32]int{}
	for use := range concepts.Uses() {
		for _, concept := range use.Concepts {
			practice[concept].Attempts += use.Attempts
			withTask[[2]int32{concept, use.Task}] = true
			for _, other := range use.Concepts {
				if other != concept {
					withConcept[[2]int32{concept, other}] += use.Attempts
				}
			}
		}
	}
	for pair := range withTask {
		practice[pair[0]].Tasks = append(practice[pair[0]].Tasks, int(pair[1]))
	}
	for i := range practice {
		slices.Sort(practice[i].Tasks)
	}
	for pair, attempts := range withConcept {
		to, name := &practice[pair[0]], concepts.Names[pair[1]]
		if attempts > to.WithCompanion || attempts == to.WithCompanion && name < to.Companion {
			to.Companion, to.WithCompanion = name, attempts
		}
	}
}
