package findings

import "example.com/pipeline/metrics/internal/curves"

// explanation is what a finding accounts for. A task's fault has several symptoms, and the later kinds allow for it.
type explanation struct {
	// difficulty is whether the finding accounts for its task's difficulty.
	difficulty bool
	// harderBy is by how many logits a misplaced task is harder than its level.
	harderBy float64
	// groups holds the sets of tasks into which an uneven phase falls.
	groups [][]int
	// concept is the one that the finding is about, or nil.
	concept *curves.Concept
}

// explained is what some findings account for together.
type explained struct {
	// Both go by task.
	difficulty map[int]bool
	harderBy   map[int]float64
	groups     [][]int
	concepts   concepts
}

func explainedBy(findings []finding) explained {
	all := explained{difficulty: map[int]bool{}, harderBy: map[int]float64{}}
	for _, f := range findings {
		if f.explains.difficulty {
			all.difficulty[f.task] = true
			all.harderBy[f.task] += f.explains.harderBy
		}
		all.groups = append(all.groups, f.explains.groups...)
		if f.explains.concept != nil {
			all.concepts = append(all.concepts, f.explains.concept)
		}
	}
	return all
}

// isSound reports whether no finding accounts for a task's difficulty.
func (e explained) isSound(task int) bool { return !e.difficulty[task] }
