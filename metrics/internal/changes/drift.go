package changes

import (
	"math"

	"example.com/pipeline/metrics/internal/contrast"
)

// Drift is a change in the last days that most tasks share. It does not allow for who attempted them, because a new audience is
// what it looks for.
type Drift struct {
	// Moved counts those of the Tasks that went the same way.
	Tasks, Moved int
	// Now is the mean of the last days, and Before what the same mix of tasks had before.
	Now, Before float64
}

// Pool gives the mean after some changes, and what the same mix of tasks had before them.
func Pool(all []Sides) (now, before float64) {
	n := 0.0
	for _, sides := range all {
		n += sides.After.Count
		now += sides.After.Observed
		before += sides.After.Count * sides.Before.Mean()
	}
	return now / n, before / n
}

// drift is nil unless most tasks moved one way, by enough, and by more than the log varies from day to day.
func (t *track) drift() *Drift {
	const (
		leastMoved = 2.0 / 3 // of the tasks
		leastPart  = 0.6     // of the change that one task needs
		critical   = 3       // standard errors
	)
	tasks := t.active
	if len(tasks) < contrast.LeastForMedian {
		return nil
	}
	all := make([]Sides, len(tasks))
	for i, task := range tasks {
		all[i] = t.lines[task].sides(t.lastDaysAndBefore())
	}
	d := &Drift{Tasks: len(tasks)}
	d.Now, d.Before = Pool(all)
	size := d.Now - d.Before
	if !t.Amounts {
		size = contrast.Logit(d.Now) - contrast.Logit(d.Before)
	}
	for _, sides := range all {
		if (sides.After.Mean()-sides.Before.Mean())*size > 0 {
			d.Moved++
		}
	}
	if math.Abs(size) >= leastPart*t.least && float64(d.Moved) >= leastMoved*float64(d.Tasks) && math.Abs(d.Now-d.Before) > critical*t.driftError(tasks, all) {
		return d
	}
	return nil
}

// driftError is the standard error of the pooled change, with each day as one cluster, so that a class counts once.
func (t *track) driftError(tasks []int, all []Sides) float64 {
	calendar := t.Log.Attempts.Calendar
	days := make([]struct{ excess, count float64 }, calendar.Days())
	for place, task := range tasks {
		line := &t.lines[task]
		for i, c := range line.cuts {
			piece, day := line.piece(i), &days[c.day-calendar.FirstDay]
			day.excess += piece.Observed - piece.Count*all[place].Before.Mean()
			day.count += piece.Count
		}
	}
	var now, before contrast.Clusters
	for i, day := range days {
		if i < int(t.recent-calendar.FirstDay) {
			before.Add(day.count, day.excess)
		} else {
			now.Add(day.count, day.excess)
		}
	}
	// The recent days are few, so they are taken to vary at least as much as the earlier ones.
	earlier := before.Variance(0)
	return math.Sqrt(earlier + max(earlier*now.Concentration()/before.Concentration(), now.Variance(0)))
}
