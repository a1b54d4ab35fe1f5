package metrics

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// reach counts the students who attempted each level and phase, and those who solved a task there.
type reach struct{ levels, phases []visitors }

// visitors counts students, who must come one after another and be numbered from 1.
type visitors struct {
	tried, solved int32
	// last is the latest student to be counted in each.
	last struct{ tried, solved int32 }
}

func (v *visitors) add(student int32, solved uint8) {
	if v.last.tried != student {
		v.last.tried = student
		v.tried++
	}
	if v.last.solved != student && solved == 1 {
		v.last.solved = student
		v.solved++
	}
}

// measureReach counts from a day on.
func (s *source) measureReach(term history.Period) reach {
	if len(s.log.Catalogue.Levels) == 0 {
		return reach{}
	}
	// The first of each takes the tasks that have none.
	levels, phases := make([]visitors, 1+len(s.log.Catalogue.Levels)), make([]visitors, 1+len(s.log.Catalogue.Phases))
	places := table.Map(s.tasks, func(t history.Task) [2]*visitors { return [2]*visitors{&levels[t.Level+1], &phases[t.Phase+1]} })
	records := s.log.Attempts.Records()
	for student := range s.log.Students.Len() {
		rows := s.log.Attempts.OfStudent(student)
		for k, response := range records.Of(student) {
			if term.From != nil && !term.Contains(s.attempts.Day[rows[k]]) {
				continue
			}
			place, solved := &places[response.Task()], response.Solved()
			place[0].add(int32(student+1), solved)
			place[1].add(int32(student+1), solved)
		}
	}
	return reach{levels: levels[1:], phases: phases[1:]}
}
