package metrics

// isSortedByOutcome reports whether an undated log's order gives its outcomes away, as in a table of response patterns. It
// is a runs test: from one student to the next, a task's outcome then switches far less often than in a random order.
func (s *source) isSortedByOutcome() bool {
	const leastExpected, mostShare = 30, 0.5
	if s.Dated {
		return false
	}
	tasks := make([]struct {
		visits, solved, lastStudent int32
		lastOutcome                 uint8
	}, len(s.tasks))
	switches := 0
	for i, task := range s.attempts.Task {
		t, student, outcome := &tasks[task], s.attempts.Student[i], s.attempts.Solved[i]
		if t.visits > 0 && student == t.lastStudent {
			continue
		}
		if t.visits > 0 && outcome != t.lastOutcome {
			switches++
		}
		t.visits, t.solved, t.lastStudent, t.lastOutcome = t.visits+1, t.solved+int32(outcome), student, outcome
	}
	expected := 0.0
	for _, t := range tasks {
		expected += 2 * float64(t.solved) * float64(t.visits-t.solved) / float64(max(t.visits, 1))
	}
	return expected >= leastExpected && float64(switches) < mostShare*expected
}
