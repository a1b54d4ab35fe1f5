package requirements

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// syllabus numbers the concepts, and knows which of them one student has met.
type syllabus struct {
	ofTask [][]int32
	// lastMetBy holds, by concept, the latest student to meet it.
	lastMetBy []int
	student   int
	fresh     []int32
	// Most steps bring nothing new, and these bits for the first 63 concepts show it at once. All further concepts
	// share the last bit, which never counts as met.
	taskBits []uint64
	metBits  uint64
}

const sharedBit = 63

func (c *course) newSyllabus(conceptsOf func(history.Task) []string) *syllabus {
	names, ofTask := history.NumberNames(table.Map(c.tasks, conceptsOf))
	s := &syllabus{ofTask: ofTask, lastMetBy: slices.Repeat([]int{history.None}, len(names))}
	s.taskBits = table.Map(s.ofTask, func(concepts []int32) (bits uint64) {
		for _, concept := range concepts {
			bits |= 1 << min(concept, sharedBit)
		}
		return bits
	})
	return s
}

// follow turns to the next student.
func (s *syllabus) follow(student int) { s.student, s.metBits = student, 0 }

// meet returns the concepts that a task brings the student for the first time. They hold until the next call.
func (s *syllabus) meet(task int32) []int32 {
	if s.taskBits[task]&^s.metBits == 0 {
		return nil
	}
	s.metBits |= s.taskBits[task] &^ (1 << sharedBit)
	s.fresh = s.fresh[:0]
	for _, concept := range s.ofTask[task] {
		if s.lastMetBy[concept] != s.student {
			s.lastMetBy[concept] = s.student
			s.fresh = append(s.fresh, concept)
		}
	}
	return s.fresh
}
