package findings

import (
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// student is what a student's attempts are judged by.
type student struct {
	contrast.Ability
	lastAttempt int32 // history.None without dates
	lastDay     arrow.Date32
}

// meetStudents notes each student's ability and last attempt, and the attempts of each day.
func (s *survey) meetStudents() {
	s.students = make([]student, len(s.calibration.Ability))
	for i, ability := range s.calibration.Ability {
		s.students[i] = student{contrast.NewAbility(ability, s.calibration.AbilitySE[i]), history.None, math.MinInt32}
		if !math.IsNaN(ability) {
			s.allStudents++
		}
	}
	for i, day := range s.attempts.Day {
		s.daily[day-s.firstDay]++
		who := &s.students[s.attempts.Student[i]]
		who.lastAttempt, who.lastDay = int32(i), max(who.lastDay, day)
	}
	for _, who := range s.students {
		if who.lastAttempt != history.None && int(s.asOf-who.lastDay) < s.RecentDays {
			s.recentStudents++
		}
	}
}
