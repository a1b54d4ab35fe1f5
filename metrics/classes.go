package metrics

import (
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/grouping"
)

// cluster is a student, or a class, whose attempts rise and fall together. Students are numbered in the order in which
// they began, so a class is a stretch of them: from one up to, but without, another.
type cluster struct{ from, to int32 }

func (c cluster) size() int { return int(c.to - c.from) }

// clusters covers all students, in order. Without times of day there is no telling classes, and each stands alone.
func (s *Source) clusters(byStudent grouping.Groups) []cluster {
	var arrivals []arrow.Timestamp
	if s.log.HasClock && s.dated {
		arrivals = each(byStudent.Len(), func(student int) arrow.Timestamp { return s.attempts.Start[byStudent.Of(student)[0]] })
	}
	clusters := make([]cluster, 0, byStudent.Len())
	covered := 0
	for student := range byStudent.Len() {
		end := student + 1
		if arrivals != nil {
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

// burstFrom returns how many newcomers begin together with this one, or 0 if they are no class. In a busy system a few
// always do, so a class must also stand well above the rate of the hours around it.
func (s *Source) burstFrom(arrivals []arrow.Timestamp, first int) int {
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
