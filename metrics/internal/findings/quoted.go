package findings

import (
	"math"
	"slices"

	"example.com/pipeline/table/schema"
)

// Peers is what is usual among the tasks that a misplaced or a slow one was set against. What no finding quotes is NaN.
type Peers struct {
	// Concept is the one whose tasks they are, for a task without a level.
	Concept    string
	Difficulty float64
	// Success is the share of the task's own students who would solve it at the first try, were it as hard as its peers.
	Success float64
	Time    float64
}

// Quoted is what the findings' sentences say of tasks, so that a task's details can show it and lead back to them.
type Quoted struct {
	// Tasks are those that any finding is about or names, in the findings' order.
	Tasks []int
	// NamedIn lists, by task, the ids of the findings on something else that name it.
	NamedIn map[int][]string
	// TypicalTime is every task's, in seconds.
	TypicalTime []float64

	peers map[int]Peers
}

// PeersOf gives what the open findings on a task set it against.
func (q Quoted) PeersOf(task int) Peers {
	if peers, known := q.peers[task]; known {
		return peers
	}
	return Peers{Difficulty: math.NaN(), Success: math.NaN(), Time: math.NaN()}
}

func quotedIn(rows []row, typicalTime []float64) Quoted {
	q := Quoted{NamedIn: map[int][]string{}, TypicalTime: typicalTime, peers: map[int]Peers{}}
	for _, r := range rows {
		if r.about == schema.AboutTask {
			q.Tasks = append(q.Tasks, r.finding.task)
		}
		for i, task := range r.named {
			if !slices.Contains(r.named[:i], task) {
				q.Tasks, q.NamedIn[task] = append(q.Tasks, task), append(q.NamedIn[task], r.id())
			}
		}
		if r.status == schema.Gone || r.about != schema.AboutTask {
			continue
		}
		peers := q.PeersOf(r.finding.task)
		switch r.kind {
		case schema.Misplaced:
			peers.Concept, peers.Difficulty, peers.Success = r.peers.Concept, r.peers.Difficulty, r.peers.Success
		case schema.Slow:
			peers.Time = r.peers.Time
		}
		q.peers[r.finding.task] = peers
	}
	return q
}

// typicalTimes is NaN for a task without a timed solve.
func (s *survey) typicalTimes() []float64 {
	times := make([]float64, len(s.Tasks))
	for task := range times {
		times[task], _ = s.typicalTime(task)
	}
	return times
}
