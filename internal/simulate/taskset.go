package simulate

import "math/bits"

// taskSet is a set of task indexes.
type taskSet struct {
	words []uint64
	size  int
}

func (s *taskSet) has(task int) bool { return s.words != nil && s.words[task/64]>>(task%64)&1 == 1 }

// add starts afresh once the set has all the tasks, so that one is always left to choose.
func (s *taskSet) add(task, tasks int) {
	if s.has(task) {
		return
	}
	if s.words == nil {
		s.words = make([]uint64, (tasks+63)/64)
	}
	s.words[task/64] |= 1 << (task % 64)
	if s.size++; s.size == tasks {
		clear(s.words)
		s.size = 0
	}
}

func (s *taskSet) firstAbsent() int {
	for i, word := range s.words {
		if ^word != 0 {
			return 64*i + bits.TrailingZeros64(^word)
		}
	}
	return 0
}
