package metrics

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
)

// cluster is a student, or a class, whose attempts rise and fall together. Students are numbered in the order in which
// they began, so a class is a stretch of them: from one up to, but without, another.
type cluster struct{ from, to int32 }

func (c cluster) size() int { return int(c.to - c.from) }

// clusters covers all students, in order. One whose arrival is unknown stands alone.
func (s *source) clusters() []cluster {
	arrivals := s.arrivals()
	clusters := make([]cluster, 0, s.log.Students.Len())
	covered := 0
	for student := range s.log.Students.Len() {
		end := student + 1
		if student < len(arrivals) {
			end = student + max(s.burstFrom(arrivals, student), 1)
		}
		if student >= covered {
			clusters = append(clusters, cluster{from: int32(student)})
		}
		covered = max(covered, end)
		clusters[len(clusters)-1].to = int32(covered)
	}
	return clusters
}

// arrivals lists when the students began, as far as the log shows it: not without times of day, and in a selection only until
// one is missing or out of order. A chosen group is no cluster, or nothing could be said of it.
func (s *source) arrivals() (starts []arrow.Timestamp) {
	for student := 0; s.log.HasClock && s.Dated && len(s.log.Scope.Groups) == 0 && student < s.log.Students.Len(); student++ {
		rows := s.log.Attempts.OfStudent(student)
		if len(rows) == 0 || student > 0 && s.attempts.Start[rows[0]] < starts[student-1] {
			break
		}
		starts = append(starts, s.attempts.Start[rows[0]])
	}
	return starts
}

// burstFrom returns how many newcomers begin together with this one, or 0 if they are no class. In a busy system a few
// always do, so a class must also stand well above the rate of the hours around it.
func (s *source) burstFrom(arrivals []arrow.Timestamp, first int) int {
	const surroundings, deviations = 2 * secondsPerHour * microseconds, 4
	window := arrow.Timestamp(s.settings.ClassMinutes * 60 * microseconds)
	from, to := arrivals[first], arrivals[first]+window+1
	if last := first + s.settings.ClassSize - 1; last >= len(arrivals) || arrivals[last] >= to {
		return 0
	}
	before := func(instant arrow.Timestamp) int {
		n, _ := slices.BinarySearch(arrivals, instant)
		return n
	}
	burst := before(to) - first
	around := before(to+surroundings) - before(from-surroundings) - burst
	usual := float64(around) * float64(window) / (2 * surroundings)
	if float64(burst) <= usual+deviations*math.Sqrt(usual) {
		return 0
	}
	return burst
}
