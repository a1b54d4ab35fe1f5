package estimate

import "math"

// rating is a student's ability or a task's difficulty, with what the open batch holds for it.
type rating struct {
	value    float64
	gradient float64 // the batch's residuals, signed so that they add to value
	seen     float32 // responses so far, the batch included
	pending  int32   // responses in the batch
}

// observe adds a response to the batch. It counts as so many responses towards the decay of the rate.
func (r *rating) observe(gradient float64, responses float32) {
	r.gradient += gradient
	r.seen += responses
	r.pending++
}

// step applies the open batch. A second step changes nothing.
func (r *rating) step(s *schedule) {
	r.value = clamp(r.value+s.rate(r)*r.gradient, s.bound)
	r.gradient, r.pending = 0, 0
}

// startingRating takes a calibration's NaN, for one without attempts, as 0.
func startingRating(known, bound float64) float64 {
	if math.IsNaN(known) {
		return 0
	}
	return clamp(known, bound)
}

// schedule is the half of Rates that is for students, or for tasks.
type schedule struct{ start, decay, floor, bound float64 }

func (r Rates) forStudents() schedule {
	return schedule{start: r.StudentRate, decay: r.Decay, floor: min(r.StudentFloor, r.StudentRate), bound: r.Bound}
}

func (r Rates) forTasks() schedule {
	return schedule{start: r.TaskRate, decay: r.Decay, floor: min(r.TaskFloor, r.TaskRate), bound: r.Bound}
}

// rate is the decayed rate, but at most 2/n for a batch of n responses. A response carries at most ¼ of information (⅓ if
// timed), so that is less than a Newton step, and a summed step cannot overshoot.
func (s *schedule) rate(r *rating) float64 {
	rate := s.start / (1 + s.decay*float64(r.seen))
	if rate < s.floor {
		rate = s.floor
	}
	if rate*float64(r.pending) > 2 {
		return 2 / float64(r.pending)
	}
	return rate
}
