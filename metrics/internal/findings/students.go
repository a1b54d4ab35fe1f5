package findings

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// student is when a student was last seen.
type student struct {
	lastAttempt int32 // history.None without dates
	lastDay     arrow.Date32
}

// meetStudents notes each student's ability and last attempt, and the attempts of each day.
func (s *survey) meetStudents() {
	s.students = slices.Repeat([]student{{history.None, math.MinInt32}}, len(s.calibration.Ability))
	s.abilities = contrast.Abilities(s.calibration)
	s.allStudents = len(s.students) - floats.Count(math.IsNaN, s.calibration.Ability)
	for i, day := range s.attempts.Day {
		day = min(day, s.asOf) // an attempt may have been resumed since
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
