package findings

import (
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
)

const (
	// flatSlope is the part of the usual slope below which a task does not tell students apart.
	flatSlope = 0.35
	// Below leastAbilitySD there are no strong and weak students to speak of.
	leastAbilitySD = 0.25
)

// slopes says how the tested tasks' success rises with the students' standing.
type slopes struct {
	// shortfalls is how far each lies below the usual slope, and spread how far they truly differ.
	shortfalls    []reading
	usual, spread float64
}

// readSlopes gives none where abilities say too little.
func (s *survey) readSlopes() slopes {
	each := table.Filter(table.Map(s.tested, s.slope), func(r reading) bool { return r.Variance > 0 && r.Variance < 1 })
	usual := min(1, grouping.MedianOrZero(table.Map(each, valueOf)))
	if usual < flatSlope || s.calibration.AbilitySD < leastAbilitySD {
		return slopes{}
	}
	shortfalls := table.Map(each, func(r reading) reading { return newReading(r.task, usual-r.Value, r.Variance) })
	return slopes{shortfalls, usual, spreadOf(shortfalls)}
}

// slope is the covariance of success with standing, over the covariance that the model expects: 1 for a sound task, and 0
// where standing does not matter.
func (s *survey) slope(task int) reading {
	p := &s.profiles[task]
	mean := (p[weaker].ability + p[stronger].ability) / s.byTask[task].students()
	var observed, expected, variance float64
	for _, h := range p {
		observed += h.solvedAbility - mean*float64(h.Solved)
		expected += h.chanceAbility - mean*h.chance
		variance += h.weightAbilitySquared - 2*mean*h.weightAbility + mean*mean*h.weight
	}
	return newReading(task, observed/expected, variance/(expected*expected))
}
